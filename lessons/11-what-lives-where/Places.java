class Point {
    int x, y;
}

public class Places {
    static Point home;

    static void demo(int n) {
        Point a = new Point();
        Point b = a;
        b.x = n;
        int[] scores = new int[n];
        home = a;
    }

    public static void main(String[] args) {
        demo(Integer.parseInt(args[0]));
        System.out.println(home.x);
    }
}
