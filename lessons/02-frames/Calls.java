public class Calls {
    static void grow(int size) {
        size = size + 1;
    }

    static double mean(int count, long total) {
        double result = (double) total / count;
        return result;
    }

    static int factorial(int n) {
        if (n <= 1) return 1;
        return n * factorial(n - 1);
    }

    static void demo(int size) {
        grow(size);
        double half = mean(2, size);
        int product = factorial(size);
        System.out.println(product);
    }

    public static void main(String[] args) {
        demo(Integer.parseInt(args[0]));
    }
}
