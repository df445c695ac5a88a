import java.util.Scanner;

// Holds a list in a local variable, and then ends as its argument says.
public class Endings {
    final Object next;

    Endings(Object next) {
        this.next = next;
    }

    static class End {}

    public static void main(String[] args) {
        Endings kept = new Endings(new End());
        switch (args[0]) {
            case "throw":
                throw new IllegalStateException();
            case "exit":
                System.exit(0);
                break;
            case "read":
                for (Scanner in = new Scanner(System.in); in.hasNextLine(); in.nextLine())
                    kept = new Endings(kept);
                break;
            case "chain":
                for (int i = 1; i < 100000; i++)
                    kept = new Endings(kept);
                break;
            default:
                while (kept != null)
                    Thread.onSpinWait();
        }
    }
}
