import java.lang.ref.*;

class Photo {
    byte[] pixels;

    Photo(int size) { pixels = new byte[size]; }
}

public class Holds {
    static void fourKinds(int size) throws InterruptedException {
        ReferenceQueue<Photo> queue = new ReferenceQueue<>();
        Photo strong = new Photo(size);
        Reference<Photo> soft = new SoftReference<>(new Photo(size));
        Reference<Photo> weak = new WeakReference<>(new Photo(size));
        Reference<Photo> phantom =
            new PhantomReference<>(new Photo(size), queue);
        Reference<Photo> alsoWeak = new WeakReference<>(strong);
        Photo seen = phantom.get();
        System.gc();
        Reference<?> notice = queue.remove();
        try {
            byte[] tooMuch = new byte[1000000];
        } catch (OutOfMemoryError full) {
            System.out.println("out of memory");
        }
    }

    static Object[] cache = new Object[20];

    static void browse() {
        for (int i = 0; i < cache.length; i++) {
            cache[i] = new Photo(500000);
            System.gc();
            System.out.println(i);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        if (args.length > 0) fourKinds(Integer.parseInt(args[0]));
        else browse();
    }
}
