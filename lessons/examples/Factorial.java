// Each call gets a frame of its own, with its own n. Press 2 to watch the
// frames pile up and come off again.
public class Factorial {
    static long factorial(int n) {
        if (n <= 1)
            return 1;
        return n * factorial(n - 1);
    }

    public static void main(String[] args) {
        System.out.println(factorial(5));
    }
}
