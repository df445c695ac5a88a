import java.util.*;

/** What has broken other translators, and what each of our own passes must not get wrong. */
public class Traps {
    static void print(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    static String three(int i, float f, Object o) {
        return i + " " + f + " " + o;
    }

    static void oneConstantThreeTypes(boolean flag) {
        print(three(0, 0f, null), three(0x3f800000, 1f, null), three(0, -0.0f, null));
        print(three(flag ? 0 : 1, flag ? 0f : -0.0f, flag ? null : "x"), 1 / -0.0f, 1 / -0.0);
        print(three(Integer.MIN_VALUE, -0.0f, Long.MIN_VALUE), -0.0, 0L, 0.0);
    }

    static String nullArray(int which) {
        boolean[] flags = null;
        byte[] bytes = null;
        long[] longs = null;
        float[] floats = null;
        String[][] texts = null;
        try {
            switch (which) {
                case 0: return "" + (flags[0] ? 1 : 2);
                case 1: bytes[0] = -1; break;
                case 2: return "" + (longs[0] + 1);
                case 3: return "" + floats[0] * 2;
                case 4: return texts[0][0].trim();
                case 5: flags[0] = true; break;
                case 6: longs[0]++; break;
                default: return "" + bytes.length;
            }
        } catch (NullPointerException e) {
            return "null " + which;
        }
        return "no exception";
    }

    // Each pair starts one register later, so one of them lies across v15 and v16.
    static long sum(long a, long b) {
        return a * 31 + b;
    }

    long wide;

    long oddPairs(long a, long b, long c, long d, long e, long f, long g, long h, long i, int j) {
        wide = sum(a, b) + sum(c, d) + sum(e, f) + sum(g, h) + sum(h, a) - i;
        return (long) (double) wide + -g + ~h + (int) f + (long) (float) e + j;
    }

    long evenPairs(int j, long a, long b, long c, long d, long e, long f, long g, long h, long i) {
        wide = sum(a, b) + sum(c, d) + sum(e, f) + sum(g, h) + sum(h, a) - i;
        return (long) (double) wide + -g + ~h + (int) f + (long) (float) e + j;
    }

    static String locks(Object outer, Object inner, int way) {
        for (int i = 0; i < 2; i++) {
            try {
                synchronized (outer) {
                    synchronized (inner) {
                        outer = inner = new Object();
                        if (way == 0) return "returned";
                        if (way == 1) continue;
                        if (way == 2) break;
                        throw new IllegalStateException();
                    }
                }
            } catch (IllegalStateException e) {
                return "threw";
            }
        }
        return "left";
    }

    static int sameSwitchTwice(int key) {
        int result = 0;
        switch (key) { case 1: case 2: case 4: result += 1; }
        switch (key) { case 1: case 2: case 4: result += 10; }
        switch (key) { case Integer.MIN_VALUE: case Integer.MAX_VALUE: result += 100; }
        switch (key) { case Integer.MAX_VALUE - 1: case Integer.MAX_VALUE: result += 1000; }
        switch (key) { default: result += 10000; }
        return result;
    }

    // A cast in place would leave the register known only as the interface.
    static int castsKeepTheOriginalType(AbstractList<String> list, Number number) {
        return ((RandomAccess & List<String>) list).size() + list.size()
            + ((Integer) number).compareTo(2) + ((Comparable<?>) number).hashCode() + number.intValue();
    }

    static int literals(int x) {
        return (x - 128) + (x - -128) * (x - 32768) + (x - -32768) + (x - Integer.MIN_VALUE)
            + (128 - x) + (40000 - x) + (x << 33) + (x >> -1) + (x >>> 200) + (3 << x) + 7 / x
            + x / -1 + x % 32767 + (x ^ -1) + (-1 ^ x);
    }

    static String orNull(String text) {
        if (text == null) return null;
        return text + "!";
    }

    static Integer nullOfAnotherType(String text) {
        if (text == null) return null;
        return 1;
    }

    public static void main(String[] args) {
        oneConstantThreeTypes(true);
        oneConstantThreeTypes(false);
        for (int which = 0; which < 8; which++)
            print(nullArray(which));
        long big = 0x1_0000_0001L;
        print(new Traps().oddPairs(big, 2 * big, 3, 4, 5 * big, 6, 7 * big, 8 * big, 9, 10),
              new Traps().evenPairs(10, big, 2 * big, 3, 4, 5 * big, 6, 7 * big, 8 * big, 9));
        Object lock = new Object();
        for (int way = 0; way < 4; way++)
            print(locks(lock, lock, way), Thread.holdsLock(lock));
        for (int key : new int[] {0, 1, 3, 4, 5, Integer.MIN_VALUE, Integer.MAX_VALUE})
            print(sameSwitchTwice(key), literals(key | 1));
        print(castsKeepTheOriginalType(new ArrayList<>(List.of("a")), 5));
        print(orNull(null), orNull("a"), nullOfAnotherType(null));
        for (char unit : "\0a\ud800\udfff\udc00\ud83d".toCharArray())
            print((int) unit);
        print(new boolean[] {true, false, true}, new byte[] {-128, 127, 1}, new short[] {-1, 300},
              (int) new char[] {'\uffff', 'a'}[0], new long[] {big, 1}, new long[] {1L << 40, -1},
              new float[] {-0.0f, Float.NaN}, new double[] {-0.0, 1e300}, new int[] {1, 2, args.length, 4});
        print(new int[2][1][], new String[1][2], new long[1][1][1][1][1][2]);
    }
}
