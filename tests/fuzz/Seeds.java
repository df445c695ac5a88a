// The fuzzers' first inputs: each class here, with those nested in it, is one program. They are
// tiny and call little of the library, so that a run is quick and is spent on the changed code.
// Results go to static fields, which the fuzzers compare between the cores.
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;

class Ints {
    static int x = 77, y = -5, result;

    public static void main(String[] arguments) {
        int a = x, b = y, c = a * b + 3;
        a += c / b - c % 7;
        b = (a << 3 ^ b >> c | c >>> 2) & 40000;
        c = 100 - a++ + -b + (byte) a + (char) c + (short) (a * 1000);
        result = a + b + c + ~a * --b;
    }
}

class Longs {
    static long x = 1L << 40, result;

    public static void main(String[] arguments) {
        long a = x, b = -3;
        int n = (int) (a >> 37);
        long c = a * b + a / b - a % 11;
        a = (c << n ^ b >>> n | 1) & -a;
        result = a < c ? b++ + n : (a = b = c) - n;
        x = a + b;
    }
}

class Reals {
    static float f = 1.5f;
    static double d = -2.25;
    static long whole;

    public static void main(String[] arguments) {
        float a = f * 2 - f / 0.3f;
        double b = d * a + d % 1 - 0.0;
        if (a < f || b >= d)
            a = -a % (float) b + whole;
        whole = (long) b + (int) a + (long) a + (int) b;
        f = a > 0 ? a : 1f + (int) whole;
        d = b != b ? whole : -b / (int) whole;
    }
}

class Loops {
    static int result;

    public static void main(String[] arguments) {
        int a = 0, b = 1;
        outer:
        for (int i = 0; i < 4; i++) {
            int j = i;
            do {
                if (j == 2)
                    continue outer;
                int sum = a + b;
                a = b;
                b = sum;
            } while (--j > 0 && b != 8);
        }
        while (b >= a)
            b -= 3;
        result = a * 100 + b;
    }
}

class Choices {
    static int x = 3, result;
    static boolean flag;

    public static void main(String[] arguments) {
        int a = x, b = a > 2 ? (a < 9 ? 1 : 0) : a;
        boolean both = a != b && !(b <= 0) || arguments == null;
        Object either = both ? arguments : "text";
        flag = both ^ either instanceof String == (either != arguments);
        result = a + (flag ? b : (b = 7)) + b;
    }
}

class Switches {
    static int result;

    public static void main(String[] arguments) {
        int sum = 0;
        for (int i = -1; i < 4; i++) {
            switch (i) {
            case 0: sum += 2;
            case 1: sum *= 3; break;
            case 3: continue;
            default: sum--;
            }
            sum += switch (sum) { case -1 -> 5; case 18 -> i; case 70000 -> 1; default -> 2; };
        }
        result = sum;
    }
}

class Elements {
    static long result;

    public static void main(String[] arguments) {
        int[] ints = {3, 1, 4, 1};
        byte[] bytes = {-1, 2};
        long[] longs = new long[2];
        char[] chars = {'a', (char) ints[2]};
        boolean[] flags = {true};
        int i = 0;
        ints[i++] += ints[i] = bytes[i]--;
        longs[i] = longs[0]++ + chars[i];
        result = longs[1] + ints[0] + ints.length + (flags[0] ? bytes[1] : 0);
    }
}

class Grids {
    static double result;

    public static void main(String[] arguments) {
        double[][] grid = new double[2][2];
        float[] floats = {1.5f, 2f};
        short[] shorts = {-7, 300};
        Object[] rows = {grid[1], floats, null};
        grid[1][0] += floats[1]++ * shorts[0];
        rows[2] = rows[0];
        result = ((double[]) rows[2])[0] + floats[1];
    }
}

class Fields {
    static long result;
    int count;
    long total;
    byte small;
    boolean flag;
    Fields next;

    public static void main(String[] arguments) {
        Fields a = new Fields(), b = a.next = new Fields();
        b.total += a.count++ + 5;
        a.small = (byte) (b.total-- * 60);
        a.flag |= a.next.next == null;
        result = a.flag ? a.small + a.next.total : b.count;
    }
}

class Calls {
    static long result;

    static long mix(int a, long b, double c, Object d, int e) {
        return d == null ? a - e : b + (long) c;
    }

    static int depth(int n) { return n <= 0 ? 1 : n * depth(n - 1); }

    static byte low(int n) { return (byte) (n * 50); }

    static boolean odd(int n) { return (n & 1) != 0; }

    public static void main(String[] arguments) {
        int a = odd(3) ? low(depth(3)) : 0;
        long b = mix(a, 2, 3.5, arguments, a);
        mix(1, b, b, null, 2);
        result = mix(depth(1), b, a, null, a++) + a;
    }
}

// More than 16 registers, which most Dalvik instructions cannot name.
class Crowd {
    static long result;
    long total;

    static long many(long a, long b, long c, int d, Crowd e) { return a - b * c + d + e.total; }

    long work(int n, int[] counts) {
        long a = n, b = a + 1, c = b * 2, d = c - a, e = d ^ b, f = e + c, g = f - 9, h = -g;
        for (int i = 0; i < counts.length; i++) {
            total += many(h, g, a++, counts[i] = n, this);
            if (i == n || (Object) counts instanceof long[])
                h = (int) f;
        }
        return many(b, c, d, n, this) + e + f + h;
    }

    public static void main(String[] arguments) {
        result = new Crowd().work(1, new int[2]);
    }
}

class Family {
    static int result;

    interface Named {
        default int name() { return 1; }
    }

    static class Child extends Family implements Named {
        Child(int n) { super(n > 0 ? n : -n); }
        @Override int value() { return super.value() + name(); }
    }

    private final int n;
    Family(int n) { this.n = n; }
    int value() { return n; }

    public static void main(String[] arguments) {
        Family one = result == 0 ? new Child(-4) : new Family(2);
        result = one.value() + ((Named) one).name();
    }
}

class Catches {
    static int result;

    public static void main(String[] arguments) {
        int a = 1;
        long b = 2;
        try {
            a = 5;
            b += a / arguments.length;
            a = 6;
        } catch (ArithmeticException | NullPointerException e) {
            a += 10;
        } finally {
            result = a + (int) b;
        }
    }
}

class Throws {
    static int result;

    static int pass(RuntimeException e, int n) {
        try {
            if (n > 0)
                throw e;
            return n++;
        } finally {
            result += n;
        }
    }

    public static void main(String[] arguments) {
        try {
            pass(null, pass(null, 0) + 1);
        } catch (NullPointerException e) {
            result *= 7;
        }
    }
}

class Locks {
    static int result;

    synchronized int inner(int n) { return n + result++; }

    public static void main(String[] arguments) {
        Locks lock = new Locks();
        for (int i = 0; i < 2; i++) {
            synchronized (lock) {
                if (lock.inner(i) > 1)
                    break;
            }
        }
    }
}

class Race extends Thread {
    static int result;

    @Override public void run() {
        for (int i = 0; i < 30; i++)
            result++;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Race other = new Race();
        other.start();
        other.run();
        other.join();
    }
}

class Garbage {
    static Object kept;
    static int result;

    public static void main(String[] arguments) {
        Object[] chain = null;
        for (int i = 0; i < 8; i++) {
            int[] waste = new int[150];
            waste[0] = i;
            chain = new Object[] {i % 3 == 0 ? null : chain, waste};
        }
        kept = chain[0];
        result = ((int[]) chain[1])[0];
    }
}

class Lambdas {
    static int result;

    public static void main(String[] arguments) {
        long captured = arguments.length + 2;
        IntBinaryOperator add = (a, b) -> a + b + (int) captured;
        Supplier<Object> make = Lambdas::new;
        result = add.applyAsInt(1, make.get() == null ? 0 : 2);
    }
}

class Texts {
    static final String NAME = "caf\u00e9";
    static final long BIG = 1L << 33;
    static String text;
    static Class<?> type;

    public static void main(String[] arguments) throws Exception {
        type = Texts[].class;
        text = NAME + arguments.length;
        System.out.println(text);
    }
}

record Pair<T>(int left, T right) {
    static int result;

    public static void main(String[] arguments) {
        result = new Pair<>(3, null).hashCode();
    }
}

sealed interface Nests {
    @Deprecated(since = "1")
    final class Inner implements Nests {}

    static void main(String[] arguments) {
        new Object() {
            void run() {}
        }.run();
    }
}
