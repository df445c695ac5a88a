import java.util.*;

// Its names are too long for any pane, and its thread's would drive a terminal.
public class Names {
    static class Account {
        long cents;
    }

    static int theNumberOfTransfersThatHaveBeenMadeSoFar = 41;

    static void transferMoneyToAnAccountAndLogTheResult(Account theAccountThatTheMoneyGoesTo) {
        Iterator<String> each = new ArrayList<String>().iterator();
        theAccountThatTheMoneyGoesTo.cents += 5;
    }

    public static void main(String[] args) {
        Thread.currentThread().setName("\033[2J\n工人e\u0301" + "w".repeat(300));
        transferMoneyToAnAccountAndLogTheResult(new Account());
    }
}
