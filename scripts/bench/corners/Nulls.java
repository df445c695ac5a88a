// Catches NullPointerExceptions, each of which has a message that says what was null.
public class Nulls {
    public static void main(String[] args) {
        String[] words = {"one", null, "three", null};
        long sum = 0;
        for (int i = 0; i < 1_000_000; i++) {
            try {
                sum += words[i % words.length].length();
            } catch (NullPointerException e) {
                sum--;
            }
        }
        System.out.println(sum);
    }
}
