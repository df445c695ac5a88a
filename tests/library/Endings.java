// Ends in the way that its argument names.
import java.util.*;

public class Endings {
    static Object kept;

    static class Broken {
        static int value = Integer.parseInt("1") / 0;
    }

    static class Hen {
        static { meetThen(Egg::new); }
    }

    static class Egg {
        static { meetThen(Hen::new); }
    }

    static final java.util.concurrent.Phaser BOTH = new java.util.concurrent.Phaser(2);

    static void meetThen(Runnable action) {
        BOTH.arriveAndAwaitAdvance();
        action.run();
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Thread main = Thread.currentThread();
        Thread late = new Thread(() -> {
            try {
                main.join();
            } catch (InterruptedException e) {
                return;
            }
            System.out.println("late");
        });
        switch (args[0]) {
            case "throw" -> { late.start(); throw new IllegalStateException("outer", new Error("inner")); }
            case "exit" -> { late.start(); System.exit(300); }
            case "halt" -> Runtime.getRuntime().halt(7);
            case "initialiser" -> Broken.value++;
            case "worker" -> new Thread(null, () -> args[1].length(), "worker") {
                public void run() { throw new AssertionError(args.length); }
            }.start();
            case "idle" -> {
                java.util.concurrent.Executors.newFixedThreadPool(1).submit(() -> 0);
                kept = new Timer();
            }
            case "traced" -> new Thread(() -> { throw new IllegalStateException(); }).start();
            case "stuck" -> {
                java.util.concurrent.locks.Lock lock = new java.util.concurrent.locks.ReentrantLock();
                lock.lock();
                new Thread(lock::lock, "locker").start();
                new Thread(Hen::new, "farmer").start();
                new Egg();
            }
            case "leak" -> { while (true) kept = new Object[] {kept}; }
            default -> System.out.println(new Random().nextLong() + " " + Math.random() + " " + new Object().hashCode() + " "
                + Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11) + java.util.concurrent.ThreadLocalRandom.current().nextLong() + " " + UUID.randomUUID());
        }
    }
}
