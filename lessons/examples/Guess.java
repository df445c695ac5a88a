// A program that reads input. Type inside the view, then go back with b: the
// past is replayed with the same input.
import java.util.Scanner;

public class Guess {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int secret = 27;
        System.out.print("Guess my number: ");
        while (in.hasNextInt()) {
            int guess = in.nextInt();
            if (guess == secret) {
                System.out.println("Right!");
                return;
            }
            System.out.print(guess < secret ? "Higher: " : "Lower: ");
        }
    }
}
