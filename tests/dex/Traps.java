import java.util.function.IntSupplier;
import java.util.function.Supplier;

// What a dex file must say in another way than a class file. It uses nothing that enjarify lacks.
public class Traps {
    static final byte TINY = -128;
    static final char LETTER = '\uffff';
    static final long WIDE = 0x80000000L;
    static final float MINUS_ZERO = -0.0f;
    static final double HALF = 0.5;
    static final String TEXT = "nul\0 lone\ud800 pair\ud83d\ude00";
    static int unset;

    private int secret = 7;

    private Traps() {}

    // Once opened for Child to call, this must not be overridden by Child's own.
    private String name() { return "parent"; }

    IntSupplier counter() { return () -> secret++; }

    static class Child extends Traps {
        String name() { return "child"; }

        // Its lambda's body has the same name as the parent's.
        IntSupplier counter() { return () -> super.counter().getAsInt() * 100 + hashCode() * 0; }

        String names(Traps other) { return other.name() + " " + name() + " " + other.secret; }
    }

    synchronized long locked(int kind, long wide, Object text) {
        if (!Thread.holdsLock(this)) return -1;
        try {
            if (kind == 0) return wide;
            return wide / (kind - 1) + ((String) text).length();
        } catch (ClassCastException e) {
            return -2;
        }
    }

    static synchronized boolean lockedClass() { return Thread.holdsLock(Traps.class); }

    static synchronized void lockedAndEmpty() {}

    static String nested(int kind) {
        try {
            try {
                if (kind == 0) throw new IllegalStateException();
                if (kind == 1) throw new IllegalArgumentException();
                if (kind == 2) throw new Error();
                return "none";
            } catch (IllegalStateException e) {
                return "inner " + 1 / kind;
            } finally {
                unset++;
            }
        } catch (RuntimeException e) {
            return "outer " + e.getClass().getSimpleName();
        } catch (Throwable e) {
            return "last";
        }
    }

    public static void main(String[] args) throws Exception {
        Child child = new Child();
        System.out.println(child.names(child) + " " + child.counter().getAsInt());
        Supplier<Traps> maker = Traps::new;
        Traps traps = maker.get();
        System.out.println(traps.locked(0, 1L << 40, null) + " " + traps.locked(3, 10, "abc")
                + " " + traps.locked(2, 1, traps));
        try {
            traps.locked(1, 1, null);
        } catch (ArithmeticException e) {
            System.out.println("still locked: " + Thread.holdsLock(traps));
        }
        lockedAndEmpty();
        System.out.println(lockedClass() + " " + Thread.holdsLock(Traps.class));
        for (int kind = 0; kind < 4; kind++) System.out.println(nested(kind) + " " + unset);
        for (String name : new String[] {"TINY", "WIDE", "MINUS_ZERO", "HALF"})
            System.out.println(Traps.class.getDeclaredField(name).get(null));
        System.out.println((int) (Character) Traps.class.getDeclaredField("LETTER").get(null));
        System.out.println(java.util.Arrays.toString(TEXT.codePoints().toArray()));
    }
}
