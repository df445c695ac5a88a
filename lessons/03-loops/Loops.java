public class Loops {
    static int total(int n) {
        int sum = 0;
        for (int i = 1; i <= n; i++) {
            sum += i;
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(total(Integer.parseInt(args[0])));
    }
}
