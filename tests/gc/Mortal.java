// An object that its finalizer brings back: the weak reference is cleared first, the finalizer runs
// once, and the phantom reference waits for the second death.
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

public class Mortal {
    static volatile Mortal saved;
    static volatile int finalized;

    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
        finalized++;
        saved = this;
    }

    static void collect() throws InterruptedException {
        System.gc();
        Thread.sleep(50);
    }

    public static void main(String[] args) throws InterruptedException {
        saved = new Mortal();
        ReferenceQueue<Mortal> queue = new ReferenceQueue<>();
        WeakReference<Mortal> weak = new WeakReference<>(saved);
        PhantomReference<Mortal> phantom = new PhantomReference<>(saved, queue);
        saved = null;
        collect();
        while (saved == null) Thread.sleep(1);
        System.out.println(finalized + " " + weak.get() + " " + queue.poll());
        saved = null;
        collect();
        System.out.println(finalized + " " + (queue.remove(5000) == phantom));

        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 100; i++) cache.add(new SoftReference<>(new byte[1 << 20]));
        System.out.println("soft references gave way: " + cache.stream().anyMatch(soft -> soft.get() == null));
    }
}
