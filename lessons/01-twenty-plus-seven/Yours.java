// Stands in for Sum's main when a student has numbers of their own.
public class Yours {
    public static void main(String[] args) {
        int a = Integer.parseInt(args[0]);
        int b = Integer.parseInt(args[1]);
        int total = Sum.sum(a, b);
        System.out.println(total);
    }
}
