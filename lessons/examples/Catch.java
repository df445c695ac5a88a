// A try block costs no instruction: it is a row in the exception table. See a
// division by zero leave one frame and land in another.
public class Catch {
    static int share(int sweets, int children) {
        return sweets / children;
    }

    public static void main(String[] args) {
        try {
            System.out.println(share(12, 0));
        } catch (ArithmeticException e) {
            System.out.println("nobody came");
        } finally {
            System.out.println("party over");
        }
    }
}
