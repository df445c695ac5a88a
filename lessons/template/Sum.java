public class Sum {
    static int sum(int a, int b) {
        return a + b;
    }

    public static void main(String[] args) {
        int total = sum(20, 7);
        System.out.println(total);
    }
}
