import java.lang.ref.WeakReference;

class Thing {
    Thing other;
}

public class Myths {
    static Thing shared;

    static int constants() {
        final int a = 20, b = 7;
        return a + b;
    }

    static void equalInts(int n) {
        int one = n, another = n;
        one++;
    }

    static void block() {
        int before = 0;
        {
            Thing inner = new Thing();
        }
        System.gc(); // After the block.
    }

    static void statics() {
        shared = new Thing();
        shared = null;
        System.gc(); // After the static.
    }

    static void cycle() {
        Thing a = new Thing();
        a.other = new Thing();
        a.other.other = a;
        a = null;
        System.gc(); // After the cycle.
    }

    static void weak() throws InterruptedException {
        WeakReference<Thing> weak = new WeakReference<>(new Thing());
        Thread.sleep(60000);
    }

    static void noCatch() {
        try {
            throw new IllegalStateException();
        } finally {
            System.out.println("finally");
        }
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "constants" -> constants();
            case "equalInts" -> equalInts(Integer.parseInt(args[1]));
            case "block" -> block();
            case "statics" -> statics();
            case "cycle" -> cycle();
            case "weak" -> weak();
            default -> noCatch();
        }
    }
}
