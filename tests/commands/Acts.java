import java.io.*;

// Does whatever its first argument names.
public class Acts {
    static int depth;

    static void dive() {
        depth++;
        dive();
    }

    static void lockBoth(Object first, Object second) {
        synchronized (first) {
            try {
                Thread.sleep(20);
            } catch (InterruptedException e) {
                return;
            }
            synchronized (second) {}
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "interleave" -> {
                for (int i = 0; i < 4; i++) (i % 2 == 0 ? System.out : System.err).print(i);
                System.exit(7);
            }
            case "ask" -> {
                System.out.print("name? ");
                System.out.println(new BufferedReader(new InputStreamReader(System.in)).readLine());
            }
            case "spin" -> {
                System.out.println("spinning");
                while (true) depth++;
            }
            case "flood" -> { while (true) System.out.println("more"); }
            case "sleep" -> { while (true) Thread.sleep(1_000_000); }
            case "random" -> System.out.println(new java.util.Random().nextLong());
            case "clock" -> System.out.println(System.currentTimeMillis() / 1000);
            case "assert" -> { assert args.length == 0 : "checked"; }
            case "collect" -> System.gc();
            case "dive" -> {
                try {
                    dive();
                } catch (StackOverflowError e) {
                    System.out.println(depth);
                }
            }
            case "deadlock" -> {
                Object a = new Object(), b = new Object();
                new Thread(() -> lockBoth(b, a), "other").start();
                lockBoth(a, b);
            }
            case "files" -> {
                try (BufferedReader in = new BufferedReader(new FileReader("in.txt"));
                        PrintWriter out = new PrintWriter("out.txt")) {
                    out.println(in.readLine().toUpperCase());
                }
                new File("old.txt").delete();
                System.out.println(new File("link").exists());
            }
            case "overwrite" -> new PrintWriter("link").append("changed").close();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
