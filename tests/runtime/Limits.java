// Runs out of stack, heap and class metadata in awkward places, and carries on.
import java.util.*;

public class Limits {
    static class First { static int value = 1; }
    static class Deep { static int value = dive(0); }

    static int dive(int depth) { return dive(depth + 1) + 1; }

    static synchronized int diveLocked(Object lock) {
        synchronized (lock) { return diveLocked(new Object()) + 1; }
    }

    static void attempt(String what, Runnable action) {
        try {
            action.run();
        } catch (VirtualMachineError | LinkageError e) {
            System.out.println(what + ": " + e.getClass().getName());
        }
    }

    public static void main(String[] args) throws InterruptedException {
        if (args.length > 0) {
            try {
                System.out.println(First.value);
            } catch (OutOfMemoryError e) {
                System.out.println(e);
            }
            return;
        }
        attempt("initialiser", () -> System.out.println(Deep.value));
        attempt("initialiser again", () -> System.out.println(Deep.value));
        attempt("locks", () -> diveLocked(args));
        System.out.println(Thread.holdsLock(args) + " " + Thread.holdsLock(Limits.class));
        List<Object> loop = new ArrayList<>();
        loop.add(List.of(loop));
        attempt("library", loop::hashCode);
        Thread thread = new Thread(() -> attempt("thread", () -> dive(0)));
        thread.start();
        thread.join();
        int refused = 0;
        for (int i = 0; i < 100; i++) {
            try {
                System.out.println(new long[1 << 28].length);
            } catch (OutOfMemoryError e) {
                refused++;
            }
        }
        System.out.println(refused + " refused");
        attempt("small objects", () -> { for (Object[] chain = null; ; ) chain = new Object[] {chain}; });
        attempt("strings", () -> { for (List<String> all = new LinkedList<>(); ; ) all.add("n" + all.size()); });
    }
}
