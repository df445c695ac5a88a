import java.io.*;
import java.util.*;

/** Asks for too much of whatever its argument names, and says what stopped it. */
public class Greedy {
    static int dive() {
        return dive() + 1;
    }

    static void waitForEver() {
        try {
            Thread.currentThread().join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void startThreads() {
        for (;;) {
            Thread thread = new Thread(Greedy::waitForEver);
            thread.setDaemon(true);
            thread.start();
        }
    }

    static void lock(int more) {
        synchronized (new Object()) {
            lock(more + 1);
        }
    }

    static class Mortal {
        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() {
            System.out.print("");
        }
    }

    static void writeFiles(int count, int megabytes) throws IOException {
        byte[] megabyte = new byte[1 << 20];
        for (int i = 0; i < count; i++)
            try (OutputStream file = new FileOutputStream("file" + i)) {
                for (int j = 0; j < megabytes; j++)
                    file.write(megabyte);
            }
    }

    static void seekMissingClasses() {
        for (int i = 0; ; i++)
            try {
                Class.forName("x".repeat(10_000) + i);
            } catch (ClassNotFoundException expected) {
                continue;
            }
    }

    static void act(String what) throws Exception {
        List<Object> kept = new ArrayList<>();
        switch (what) {
            case "threads" -> startThreads();
            case "stack" -> dive();
            case "monitors" -> lock(0);
            case "array" -> kept.add(new long[Integer.MAX_VALUE - 8]);
            case "heap" -> { for (;;) kept.add(new byte[1000]); }
            case "strings" -> { for (int i = 0; ; i++) kept.add(("s" + i).intern()); }
            case "mortals" -> { for (;;) kept.add(new Mortal()); }
            case "classes" -> { for (int i = 0; ; i++) Class.forName("C" + i); }
            case "names" -> seekMissingClasses();
            case "files" -> writeFiles(65_537, 0);
            case "file" -> writeFiles(1, 257);
            case "disk" -> writeFiles(800, 1);
            // These end only by --max-steps.
            case "regex" -> "a".repeat(60).matches("(.*a){30}b");
            case "power" -> java.math.BigInteger.TEN.pow(10_000_000).toString();
            case "collect" -> { for (;;) System.gc(); }
            case "wait" -> { synchronized (kept) { for (;;) kept.wait(3_600_000); } }
            case "yield" -> { for (;;) Thread.yield(); }
            case "hook" -> Runtime.getRuntime().addShutdownHook(new Thread(() -> { for (;;) {} }));
            case "copy" -> { for (byte[] big = new byte[4 << 20]; ; ) System.arraycopy(big, 0, big, 1, big.length - 1); }
            case "print" -> { for (String line = "x".repeat(1 << 16); ; ) System.out.println(line); }
            default -> throw new IllegalArgumentException(what);
        }
    }

    public static void main(String[] args) throws Exception {
        try {
            act(args[0]);
        } catch (VirtualMachineError | LinkageError | IOException e) {
            System.out.println(e);
        }
    }
}
