// Reflection gives the JDK's answers, and has its caller's rights.
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.*;

public class Reflecting {
    sealed interface Animal permits Cat {}
    record Cat(String name, List<Integer> lives) implements Animal {}
    enum Size { SMALL { }, LARGE }

    abstract static class Box<T extends Comparable<T>> extends ArrayList<T> {
        static final String LABEL = "box";
        static long total = 5;
        volatile int count;
        private byte small = -3;
        protected abstract <U> Map<T, U> open(int[] a, U... more) throws java.io.IOException;
        static double mix(byte b, long l, char c, float f, double d, String s) { return b + l + c + f + d + s.length(); }
    }

    static void show(Callable<?> action) {
        try {
            Object result = action.call();
            System.out.println(result instanceof Object[] array ? Arrays.deepToString(array) : result);
        } catch (Throwable e) {
            System.out.println(e.getClass().getName() + (e instanceof InvocationTargetException ? " " + e.getCause().getClass() : ""));
        }
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        Box<String> box = new Box<>() { protected <U> Map<String, U> open(int[] a, U... more) { throw new Error("shut"); } };
        for (Class<?> c : new Class<?>[] {int.class, void.class, String[][].class, Cat.class, Animal.class, Size.SMALL.getClass().getSuperclass(), Local.class, box.getClass(), Map.Entry.class})
            System.out.println(String.join(" | ", c.getName(), c.getSimpleName(), c.getCanonicalName(), c.descriptorString(), "" + c.getSuperclass(),
                "" + c.getEnclosingClass(), c.getPackageName(), Modifier.toString(c.getModifiers()), "" + c.getNestHost(), "" + c.getPackage()));
        show(() -> Local.class.getEnclosingMethod());
        show(() -> Cat.class.getRecordComponents()[1].getGenericType());
        show(Animal.class::getPermittedSubclasses);
        show(Size.class::getEnumConstants);
        show(Box.class::getGenericSuperclass);
        show(Box.class::getDeclaredFields);
        show(() -> String.class.getClassLoader() + " " + Cat.class.getClassLoader().getName() + " " + String.class.getModule());
        Method open = Box.class.getDeclaredMethod("open", int[].class, Object[].class);
        show(open::toGenericString);
        show(() -> open.invoke(box, null, null));
        show(() -> open.invoke("no box", null, null));
        show(() -> open.invoke(null, null, null));
        show(() -> open.invoke(box, "x", null));
        show(() -> open.invoke(box));
        Method mix = Box.class.getDeclaredMethod("mix", byte.class, long.class, char.class, float.class, double.class, String.class);
        show(() -> mix.invoke(null, (byte) -1, 'a', 'b', 3L, 0.5f, "four"));
        show(() -> mix.invoke(null, 1, 2, 'b', 3, 4, ""));
        show(() -> Object.class.getMethod("getClass").invoke("text"));
        show(() -> CharSequence.class.getMethod("charAt", int.class).invoke("text", 1));
        show(() -> StringBuffer.class.getMethod("length").invoke(new StringBuffer("ab")));
        show(() -> Cat.class.getDeclaredConstructors()[0].newInstance("Tom", List.of(9)));
        show(() -> Box.class.getDeclaredConstructor().newInstance());
        show(() -> Class.forName("[[LReflecting;") + " " + Class.forName("[I"));
        for (String name : List.of("Missing", "java/lang/String", "", "[V", "[LMissing;", "int"))
            show(() -> Class.forName(name));

        Field small = Box.class.getDeclaredField("small"), total = Box.class.getDeclaredField("total");
        show(() -> small.get(box) + " " + small.getDouble(box));
        show(() -> { total.setInt(null, 7); return Box.total; });
        show(() -> { small.set(box, 1); return null; });
        show(() -> small.getChar(box));
        show(() -> small.get("no box"));
        show(() -> { Field f = Box.class.getDeclaredField("LABEL"); f.setAccessible(true); f.set(null, "x"); return null; });
        Field value = String.class.getDeclaredField("value");
        show(() -> value.get("text"));
        show(value::trySetAccessible);
        show(() -> Field.class.getMethod("setAccessible", boolean.class).invoke(value, true));
        show(() -> Field.class.getMethod("get", Object.class).invoke(value, "text"));
        show(() -> Class.forName("jdk.internal.misc.Unsafe").getMethod("getUnsafe").invoke(null));
        show(() -> Thread.class.getConstructor(String.class, boolean.class));

        Object grid = Array.newInstance(short.class, 2, 3);
        show(() -> { Array.setByte(Array.get(grid, 1), 2, (byte) -4); return grid; });
        show(() -> Array.getLong(Array.get(grid, 1), 2));
        show(() -> Array.get(grid, 2));
        show(() -> { Array.set(grid, 0, "row"); return null; });
        show(() -> Array.getLength("text"));
        show(() -> Array.newInstance(void.class, 1));

        VarHandle count = MethodHandles.lookup().findVarHandle(Box.class, "count", int.class), cell = MethodHandles.arrayElementVarHandle(Object[].class);
        show(() -> (long) count.getAndAdd(box, (byte) -2) + " " + count.compareAndSet(box, -2, 9) + " " + box.count);
        show(() -> (int) count.get("no box"));
        show(() -> (int) count.get((Box<?>) null));
        show(() -> (int) count.get(box, 1));
        show(() -> { count.set(box, 1L); return null; });
        show(() -> { cell.set(new String[1], 0, box); return null; });
        show(() -> cell.get(new String[1], 1));
        show(() -> (String) cell.get(new Object[] {box}, 0));
        show(() -> MethodHandles.lookup().findVarHandle(String.class, "value", byte[].class));
        show(() -> MethodHandles.privateLookupIn(String.class, MethodHandles.lookup()));
        show(() -> (short) MethodHandles.byteArrayViewVarHandle(short[].class, java.nio.ByteOrder.BIG_ENDIAN).get(new byte[] {0, -2, 1}, 1));
        show(() -> AtomicIntegerFieldUpdater.newUpdater(Box.class, "count").incrementAndGet(box));
    }
}
