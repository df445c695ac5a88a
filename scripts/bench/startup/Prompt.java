import java.util.Scanner;

public class Prompt {
    public static void main(String[] args) {
        int number = new Scanner("27").nextInt();
        System.out.printf("%d %.2f%n", number, number / 4.0);
    }
}
