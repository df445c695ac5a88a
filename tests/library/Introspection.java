// Annotations, proxies, stack walking and logging, whose output must be java's.
import java.awt.Rectangle;
import java.io.IOException;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.logging.*;

public class Introspection {
    enum Priority { LOW, HIGH }

    @Retention(RetentionPolicy.RUNTIME) @Inherited @Repeatable(Tags.class)
    @interface Tag { String value(); }

    @Retention(RetentionPolicy.RUNTIME) @Inherited
    @interface Tags { Tag[] value(); }

    @interface Unkept {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Check {
        long limit() default 1L << 40;
        double[] marks() default {};
        float share() default 0.5f;
        Priority priority() default Priority.LOW;
        Class<?> expected() default void.class;
        Tag tag() default @Tag("nul \0 \u4e2d");
    }

    @Tag("a") @Tag("b") @Unkept
    static class Base {
        @Tag("field") int size;
        @Tag("constructor") Base(@Tag("argument") int size) {}
        @Check(marks = {1.5, 2}, priority = Priority.HIGH) void size(int a, @Tag("b") long b) {}
        @Check void size() {}
    }

    static class Derived extends Base {
        Derived() { super(0); }
    }

    record Pair(@Tag("left") int left, int right) {}

    interface Sums {
        double add(byte a, long b, char c, float d, String[] e);
        int count();
        void load() throws IOException;
        void save();
        default String name() { return "sums"; }
    }

    static void show(Callable<?> action) {
        try {
            System.out.println(Arrays.deepToString(new Object[] {action.call()}));
        } catch (Exception e) {
            System.out.println(e.getClass() + " from " + e.getCause());
        }
    }

    static void annotations() throws Exception {
        Method wide = Base.class.getDeclaredMethod("size", int.class, long.class);
        Check check = wide.getAnnotation(Check.class);
        Check plain = Base.class.getDeclaredMethod("size").getAnnotation(Check.class);
        show(() -> new Object[] {check.limit(), check.marks(), check.share(), check.priority(),
                                 check.expected(), check.tag(), check.annotationType()});
        show(() -> check.equals(plain) + " " + check.tag().equals(plain.tag()) + check.tag().hashCode());
        show(() -> Derived.class.getAnnotationsByType(Tag.class));
        show(() -> Base.class.getAnnotations());
        show(() -> Base.class.getDeclaredField("size").getAnnotations());
        show(() -> Base.class.getDeclaredConstructors()[0].getAnnotations());
        show(() -> Base.class.getDeclaredConstructors()[0].getParameterAnnotations());
        show(() -> wide.getParameterAnnotations());
        show(() -> Pair.class.getRecordComponents()[0].getAnnotations());
        show(() -> Runnable.class.getAnnotations());
        show(() -> int[].class.getAnnotations());
    }

    static void proxies() {
        InvocationHandler handler = (proxy, method, arguments) -> {
            System.out.println(method + " " + Arrays.deepToString(arguments));
            return switch (method.getName()) {
                case "add" -> 2.5;
                case "count" -> 1L;
                case "load", "save" -> throw new IOException("full");
                default -> "text";
            };
        };
        ClassLoader loader = Introspection.class.getClassLoader();
        Sums sums = (Sums) Proxy.newProxyInstance(loader, new Class<?>[] {Runnable.class, Sums.class}, handler);
        show(() -> sums.add((byte) 1, 2, 'c', 4, new String[] {"e"}));
        show(() -> sums.count());
        show(() -> { sums.load(); return 0; });
        show(() -> { sums.save(); return 0; });
        show(() -> sums.name() + sums);
        ((Runnable) sums).run();
        show(() -> Proxy.getInvocationHandler(sums) == handler);
        show(() -> Proxy.isProxyClass(handler.getClass()));
        show(() -> Proxy.newProxyInstance(loader, new Class<?>[] {String.class}, handler));
    }

    static void walking() {
        show(() -> StackWalker.getInstance().walk(frames -> frames.map(Object::toString).toList()));
        show(() -> StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass());
        show(() -> StackWalker.getInstance().getCallerClass());
    }

    static void logging() {
        System.setProperty("java.util.logging.SimpleFormatter.format", "%2$s %4$s: %5$s%n");
        Logger log = Logger.getLogger("marks");
        log.fine("unseen");
        log.log(Level.WARNING, "{0} are missing", 1200);
    }

    public static void main(String[] args) throws Exception {
        annotations();
        proxies();
        walking();
        logging();
        show(() -> new Rectangle(0, 0, 5, 5).intersection(new Rectangle(3, 3, 9, 9)).getSize());
        System.in.mark(8);
        int first = System.in.read();
        System.in.reset();
        show(() -> first + " " + new Scanner(System.in).nextLine());
    }
}
