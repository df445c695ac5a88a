// A guessing game that recovers from bad input.
import java.util.*;

public class GuessingGame {
    public static void main(String[] args) {
        int secret = new Random(2024).nextInt(100) + 1, tries = 0;
        Scanner keyboard = new Scanner(System.in);
        while (true) {
            try {
                int guess = keyboard.nextInt();
                tries++;
                System.out.println(guess + (guess < secret ? " is too low" : guess > secret ? " is too high" : " is right"));
            } catch (InputMismatchException e) {
                System.out.println("Not a number: " + keyboard.next() + " (" + e + ")");
            } catch (NoSuchElementException e) {
                System.out.println("It was " + secret + ", after " + tries + " tries. " + e);
                break;
            }
        }
    }
}
