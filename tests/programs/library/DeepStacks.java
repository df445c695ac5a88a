// The first println may come at the very end of the stack, and a thread may ask for a larger one.
public class DeepStacks {
    static boolean said;

    static void dive() {
        try {
            dive();
        } catch (StackOverflowError e) {
            System.out.flush();
            said = true;
        }
    }

    static int count(int n) { return n == 0 ? 0 : 1 + count(n - 1); }

    public static void main(String[] args) {
        dive();
        System.out.println(said);
        new Thread(null, () -> System.out.println(count(500_000)), "deep", 1 << 28).start();
    }
}
