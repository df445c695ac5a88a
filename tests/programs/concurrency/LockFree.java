// A Treiber stack, atomics, concurrent collections and thread-local counts.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class LockFree {
    record Node(int value, Node below) {}

    static final AtomicReference<Node> TOP = new AtomicReference<>();
    static final ThreadLocal<int[]> PUSHED = ThreadLocal.withInitial(() -> new int[1]);

    public static void main(String[] args) throws Exception {
        AtomicInteger tickets = new AtomicInteger();
        AtomicLongArray sums = new AtomicLongArray(3);
        ConcurrentMap<Integer, Integer> digits = new ConcurrentHashMap<>();
        NavigableSet<Integer> squares = new ConcurrentSkipListSet<>();
        Queue<Integer> counts = new ConcurrentLinkedQueue<>();
        List<String> names = new CopyOnWriteArrayList<>();
        ExecutorService pool = Executors.newCachedThreadPool();
        for (int t = 0; t < 4; t++)
            pool.execute(() -> {
                PUSHED.remove();
                for (int n; (n = tickets.incrementAndGet()) <= 2000; PUSHED.get()[0]++) {
                    Node old;
                    do old = TOP.get(); while (!TOP.compareAndSet(old, new Node(n, old)));
                    sums.addAndGet(n % 3, n);
                    digits.merge(n * n % 10, 1, Integer::sum);
                    squares.add(n * n % 37);
                }
                counts.add(PUSHED.get()[0]);
                names.add("done");
            });
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        int total = 0;
        for (Node n = TOP.get(); n != null; n = n.below) total += n.value;
        System.out.println(total + " " + sums + " " + digits + "\n" + squares + " " + counts.stream().reduce(0, Integer::sum) + " " + names);
    }
}
