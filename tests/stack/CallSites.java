import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.*;

/** Every shape of invokedynamic that javac 17 makes. */
public class CallSites {
    interface Marker {}

    interface Source {
        Object get();
    }

    interface TextSource {
        String get();
    }

    interface Both extends Source, TextSource {}

    interface Greeter {
        private String secret() {
            return "secret";
        }

        default Supplier<String> reveal() {
            return this::secret;
        }

        static String hello() {
            return "hello";
        }
    }

    record Empty() {}

    record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {}

    record Loud(String name) {
        @Override
        public boolean equals(Object other) {
            show("comparing " + name);
            return true;
        }
    }

    record Pair(Object left, Object right) {}

    private int base = 40;

    private int plus(int more) {
        return base + more;
    }

    static void show(Object value) {
        System.out.println(value);
    }

    static double half(double value) {
        return value / 2;
    }

    static long twice(long value) {
        return value * 2;
    }

    static <T> T same(T value) {
        return value;
    }

    static Runnable constant() {
        return () -> {};
    }

    static void concatenation(boolean z, byte b, char c, short s, long j, float f, double d) {
        String none = null;
        Object shy = new Object() {
            @Override
            public String toString() {
                return null;
            }
        };
        show(z + "|" + b + "|" + c + "|" + s + "|" + j + "|" + f + "|" + d + none + shy);
        show(("\u0001" + b + "\u0002\u0000" + c + "\ud800").chars().boxed().toList());
        show(("" + new char[] {'a'}).startsWith("[C@"));
        String word = "word";
        show((word + "") == word);
    }

    static void conversions() {
        show(((IntToDoubleFunction) CallSites::half).applyAsDouble(5));
        show(((LongToDoubleFunction) CallSites::half).applyAsDouble(7));
        show(((Function<Integer, Long>) CallSites::twice).apply(21));
        show(((Function<Character, Object>) CallSites::twice).apply('a'));
        show(((Function<Float, Double>) CallSites::half).apply(3f));
        show(((ToLongFunction<String>) String::length).applyAsLong("four"));
        show(((ToDoubleFunction<String>) Integer::valueOf).applyAsDouble("12"));
        show(((IntUnaryOperator) CallSites::same).applyAsInt(9));
        show(((Predicate<Boolean>) CallSites::same).test(true));
        show(((ToIntFunction<Character>) c -> c).applyAsInt('b'));
        ((LongConsumer) CallSites::twice).accept(1);
        ((IntConsumer) CallSites::show).accept(3);
    }

    @SuppressWarnings({"rawtypes", "unchecked"})
    static void failures() {
        try {
            ((Function) (Function<String, Integer>) String::length).apply(1);
        } catch (ClassCastException e) {
            show("wrong class");
        }
        try {
            ((Function<Long, Long>) CallSites::twice).apply(null);
        } catch (NullPointerException e) {
            show("cannot unbox null");
        }
    }

    void lambdas(long wide, double wider, String text) {
        show(((Supplier<String>) () -> base + " " + wide + " " + wider + " " + text).get());
        show(((IntUnaryOperator) this::plus).applyAsInt(2));
        show(((Function<List<Integer>, List<Integer>>) ArrayList::new).apply(List.of(1, 2)));
        show(((IntFunction<int[]>) int[]::new).apply(3).length);
        show(((ToIntFunction<List<?>>) List::size).applyAsInt(List.of(1)));
        show(((Function<Runnable, Class<?>>) Runnable::getClass).apply(constant()).isSynthetic());
        show(new Greeter() {}.reveal().get() + ((Supplier<String>) Greeter::hello).get());
        show(constant() == constant());
        Object marked = (Runnable & Marker & Serializable) () -> {};
        show((marked instanceof Marker) + " " + (marked instanceof Serializable));
        show(constant() instanceof Serializable);
        Both both = () -> "bridged";
        show(((Source) both).get() + " " + ((TextSource) both).get());
    }

    static All all(float f, double d) {
        return new All(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, f, d, null);
    }

    static void records() {
        record Local(int only) {}
        show(new Empty() + " " + new Empty().hashCode() + " " + new Empty().equals(new Empty()));
        show(new Local(1) + " " + new Local(1).equals(null) + " " + new Local(1).equals("1"));
        show(all(1.5f, -2.5) + " " + all(1.5f, -2.5).hashCode());
        show(all(Float.NaN, Double.NaN).equals(all(Float.NaN, Double.NaN)));
        show(all(0, 0.0).equals(all(0, -0.0)));
        Pair pair = new Pair(new Loud("left"), new Loud("right"));
        show(pair.equals(new Pair("a", "b")));
    }

    public static void main(String[] args) {
        concatenation(true, (byte) -3, 'x', (short) 300, 1L << 40, 0.1f, 1e10);
        conversions();
        failures();
        new CallSites().lambdas(1L << 33, 0.25, "captured");
        records();
    }
}
