// Strings built, cut, searched and compared.
public class Strings {
    static boolean isPalindrome(String word) {
        for (int i = 0, j = word.length() - 1; i < j; i++, j--)
            if (word.charAt(i) != word.charAt(j)) return false;
        return true;
    }

    public static void main(String[] args) {
        int palindromes = 0, hash = 0;
        for (int round = 0; round < 1500; round++) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < 60; i++) line.append(round * i).append(i % 4 == 0 ? "ab " : " ");
            for (String word : line.toString().split(" ")) {
                if (isPalindrome(word)) palindromes++;
                String label = word.toUpperCase() + "-" + word.length();
                hash += label.hashCode() + label.indexOf('-');
                if (label.substring(1).startsWith("0")) hash++;
            }
        }
        System.out.println(palindromes + " " + hash);
    }
}
