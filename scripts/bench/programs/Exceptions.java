// Exceptions thrown by the program and by the VM, through several frames with finally blocks.
public class Exceptions {
    static class Refused extends Exception {
        Refused(String why) { super(why); }
    }

    static int cleanups;

    static int withdraw(int depth, int amount) throws Refused {
        try {
            if (depth > 0) return withdraw(depth - 1, amount) + 1;
            if (amount % 3 == 0) throw new Refused("not in threes");
            return 1000 / (amount % 5);
        } finally {
            cleanups++;
        }
    }

    public static void main(String[] args) {
        int paid = 0, refused = 0, broken = 0;
        for (int amount = 0; amount < 600_000; amount++) {
            try {
                paid += withdraw(4, amount);
            } catch (Refused e) {
                refused += e.getMessage().length();
            } catch (ArithmeticException e) {
                broken++;
            }
        }
        System.out.println(paid + " " + refused + " " + broken + " " + cleanups);
    }
}
