public class Throws {
    static int divide(int a, int b) {
        return a / b;
    }

    static int share(int sweets, int children) {
        int each = divide(sweets, children);
        System.out.println("shared");
        return each;
    }

    static void party(int sweets) {
        try {
            share(sweets, 0);
        } finally {
            System.out.println("tidied");
        }
    }

    static void demo(int sweets) {
        try {
            party(sweets);
        } catch (ArithmeticException problem) {
            System.out.println("caught");
        }
    }

    static int depth;

    static void dive() {
        depth++;
        dive();
    }

    public static void main(String[] args) {
        demo(Integer.parseInt(args[0]));
        try {
            dive();
        } catch (StackOverflowError overflow) {
            System.out.println(depth);
        }
    }
}
