// Recursion: little but calls and returns.
public class Calls {
    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int takeuchi(int x, int y, int z) {
        if (y >= x) return z;
        return takeuchi(takeuchi(x - 1, y, z), takeuchi(y - 1, z, x), takeuchi(z - 1, x, y));
    }

    public static void main(String[] args) {
        System.out.println(fibonacci(35));
        System.out.println(takeuchi(28, 18, 9));
    }
}
