class Pair {
    int x, y;

    Pair(int x, int y) { this.x = x; this.y = y; }

    int sum() { return x + y; }
}

public class Making {
    static Pair last;

    static void inRow(int n) {
        byte[] first = new byte[n];
        byte[] middle = new byte[200];
        byte[] third = new byte[n];
        middle = null;
        System.gc();
        byte[] large = new byte[400];
        byte[] small = new byte[80];
    }

    static void twoThreads() throws InterruptedException {
        Thread other = new Thread(Making::visit);
        other.start();
        other.join();
    }

    static void visit() {
        Pair visitor = new Pair(0, 0);
        visitor.x++;
    }

    static int add(int n) {
        Pair a = new Pair(n, 1);
        return a.sum();
    }

    static Pair make(int n) { return new Pair(n, 2); }

    static int note(int n) {
        Pair c = new Pair(n, 3);
        last = c;
        return c.sum();
    }

    static void escapes(int n) {
        int total = 0;
        for (int i = 0; i < n; i++)
            total += add(i) + make(i).sum() + note(i);
        System.out.println(total);
    }

    public static void main(String[] args) throws InterruptedException {
        int n = Integer.parseInt(args[1]);
        switch (args[0].charAt(0)) {
            case 'r' -> inRow(n);
            case 't' -> twoThreads();
            default -> escapes(n);
        }
    }
}
