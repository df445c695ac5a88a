// A menu loop with a checked exception, ended by System.exit.
import java.math.*;
import java.util.*;

public class BankMenu {
    static class InsufficientFunds extends Exception {
        InsufficientFunds(BigDecimal missing) { super("You need $" + missing + " more"); }
    }

    static BigDecimal balance = BigDecimal.ZERO.setScale(2);

    static void withdraw(BigDecimal amount) throws InsufficientFunds {
        if (amount.compareTo(balance) > 0) throw new InsufficientFunds(amount.subtract(balance));
        balance = balance.subtract(amount);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        do {
            String[] words = in.nextLine().trim().split("\\s+");
            try {
                switch (words[0].toLowerCase()) {
                    case "deposit" -> balance = balance.add(new BigDecimal(words[1]));
                    case "withdraw" -> withdraw(new BigDecimal(words[1]));
                    case "interest" -> balance = balance.multiply(BigDecimal.valueOf(1.035)).setScale(2, RoundingMode.HALF_EVEN);
                    case "split" -> balance = balance.divide(new BigDecimal(words[1]));
                    case "quit" -> System.exit(3);
                    default -> System.out.println("Unknown: " + words[0]);
                }
            } catch (InsufficientFunds | ArithmeticException | IndexOutOfBoundsException e) {
                System.out.println(e);
            } finally {
                System.out.println("Balance: " + balance);
            }
        } while (in.hasNextLine());
    }
}
