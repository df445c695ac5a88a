import java.lang.invoke.MethodHandles;
import java.lang.ref.*;
import java.lang.reflect.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.LockSupport;

/**
 * Calls every public method of the classes that stand on natives, with nulls, extremes and objects
 * of the wrong kind. Each may throw what it likes, but the machine must go on.
 */
public class Sweep {
    /** These would end the program, or wait for ever. */
    static final List<String> LEFT_OUT = List.of("exit", "halt", "wait", "sleep", "join", "park",
        "parkNanos", "parkUntil", "remove", "setOut", "setErr", "close", "getAvailableLocales");
    static final int TRIES = 12;
    static final Random random = new Random(1);
    static int field;

    static final Object[] VALUES = {
        null, "", "field", "../x", "[[V", "a\0\ud800", new Object(), new int[2], new byte[9],
        new char[3], new long[1], new Object[1], new String[] {"a"}, new int[] {-1}, new int[300],
        int.class, void.class, int[].class, long[].class, Object[].class, Sweep.class, String.class,
        Runnable.class, ByteOrder.BIG_ENDIAN, new Thread(), new Error(), Path.of("x"),
        new StackTraceElement[1], ByteBuffer.allocate(9), false, true, (byte) -1, (short) -1, '\ud800',
        0, 1, -1, 7, Integer.MAX_VALUE, Integer.MIN_VALUE, 0L, -1L, Long.MAX_VALUE, Long.MIN_VALUE,
        Float.NaN, 1f, Double.NaN, -0.0, 1e300};

    static Object[] receivers() throws Exception {
        return new Object[] {
            new Object(), int.class, void.class, int[].class, Sweep.class, "té中", new Error(),
            new Thread(), Thread.currentThread().getThreadGroup(), Runtime.getRuntime(),
            ClassLoader.getSystemClassLoader(), Sweep.class.getModule(), MethodHandles.lookup(),
            Sweep.class.getDeclaredField("field"), String.class.getMethod("length"),
            Sweep.class.getConstructor(), new WeakReference<>(""), new PhantomReference<>("", null),
            new AtomicIntegerArray(2), new AtomicReferenceArray<>(new String[2]), new AtomicLong(),
            ByteBuffer.allocate(9), ByteBuffer.allocate(9).asLongBuffer(), System.err, System.in,
            new java.io.File("x"), Path.of("x"), new NullPointerException()};
    }

    static final Class<?>[] UTILITIES = {System.class, Array.class, Math.class, StrictMath.class,
        MethodHandles.class, LockSupport.class, Files.class, AtomicIntegerFieldUpdater.class};

    static Object valueFor(Class<?> type) {
        Class<?> boxed = type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0).getClass() : type;
        for (;;) {
            Object value = VALUES[random.nextInt(VALUES.length)];
            if (value == null ? !type.isPrimitive() : boxed.isInstance(value))
                return value;
        }
    }

    static int sweep(Class<?> type, Object receiver, boolean names) {
        int calls = 0;
        for (; type != null && !isPublicApi(type); type = type.getSuperclass()) {}
        for (Method method : type.getMethods()) {
            if (LEFT_OUT.contains(method.getName()))
                continue;
            if (names)
                System.err.println(method);
            for (int i = method.getParameterCount() == 0 ? 1 : TRIES; i > 0; i--, calls++) {
                Object[] arguments = Arrays.stream(method.getParameterTypes()).map(Sweep::valueFor).toArray();
                try {
                    method.invoke(receiver, arguments);
                } catch (Exception expected) {
                }
            }
        }
        return calls;
    }

    static boolean isPublicApi(Class<?> type) {
        return Modifier.isPublic(type.getModifiers()) && type.getName().startsWith("java.");
    }

    /** With an argument, names each method before it is called. */
    public static void main(String[] args) throws Exception {
        int calls = 0;
        for (Object receiver : receivers())
            calls += sweep(receiver.getClass(), receiver, args.length > 0);
        for (Class<?> type : UTILITIES)
            calls += sweep(type, null, args.length > 0);
        System.gc();
        System.out.println("survived " + calls + " calls");
    }
}
