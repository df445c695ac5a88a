// Characters and strings: Caesar, Vigenere, palindromes and Base64.
import java.util.Base64;

public class Ciphers {
    static String shift(String text, String key, int sign) {
        StringBuilder out = new StringBuilder();
        int used = 0;
        for (char c : text.toCharArray()) {
            if (c < 128 && Character.isLetter(c)) {
                char base = Character.isUpperCase(c) ? 'A' : 'a';
                c = (char) (base + (c - base + 26 + sign * (key.charAt(used++ % key.length()) - 'a')) % 26);
            }
            out.append(c);
        }
        return out.toString();
    }

    public static void main(String[] args) {
        String text = "Meet me at the Café, 9 o'clock!";
        System.out.println(shift(text, "d", 1) + "\n" + shift(shift(text, "lemon", 1), "lemon", -1));
        for (String s : new String[] {"A man, a plan, a canal: Panama", "twin", ""}) {
            String letters = s.toLowerCase().replaceAll("[^a-z]", "");
            System.out.printf("%-32s %b%n", '"' + s + '"', letters.contentEquals(new StringBuilder(letters).reverse()));
        }
        String coded = Base64.getEncoder().encodeToString(text.toUpperCase().getBytes(java.nio.charset.StandardCharsets.UTF_8));
        System.out.println(coded + " " + Base64.getDecoder().decode(coded).length);
        try {
            text.substring(20, 5);
        } catch (StringIndexOutOfBoundsException e) {
            System.out.println(e.getClass().getName());
        }
    }
}
