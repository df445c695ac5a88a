// Finalizers, cleaners and weak maps, after System.gc().
import java.lang.ref.Cleaner;
import java.util.*;
import java.util.concurrent.*;

public class Finalizing {
    static final BlockingQueue<String> NEWS = new LinkedBlockingQueue<>();
    static Finalizing risen;

    @Override
    protected void finalize() {
        risen = this;
        NEWS.add("finalized on " + Thread.currentThread().getName());
        throw new IllegalStateException("ignored");
    }

    static String next() throws InterruptedException {
        System.gc();
        return NEWS.poll(5, TimeUnit.SECONDS);
    }

    public static void main(String[] args) throws InterruptedException {
        new Finalizing();
        System.out.println(next() + " " + (risen != null));
        risen = null;
        Cleaner.create().register(new Object(), () -> NEWS.add("cleaned"));
        System.out.println(next());
        Map<Object, String> cache = new WeakHashMap<>();
        cache.put(new Object(), "lost");
        cache.put(NEWS, "kept");
        System.gc();
        while (cache.size() > 1) Thread.sleep(1);
        System.out.println(cache.values() + " " + NEWS);
        Runtime runtime = Runtime.getRuntime();
        long before = runtime.totalMemory() - runtime.freeMemory();
        byte[] block = new byte[3 << 20];
        System.out.println((runtime.totalMemory() - runtime.freeMemory() - before > block.length / 2) + " " + (runtime.totalMemory() <= runtime.maxMemory()));
    }
}
