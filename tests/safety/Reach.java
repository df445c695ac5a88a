import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.*;

/** Tries the ways in which a program might get at the library's insides, or confuse two types. */
public class Reach {
    volatile String text;
    volatile int number;

    static void attempt(String what, Callable<?> action) {
        try {
            action.call();
            System.out.println(what + " allowed");
        } catch (Exception | LinkageError e) {
            System.out.println(what + " refused");
        }
    }

    static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }

    static Object store(VarHandle handle, Object holder, Object value) {
        handle.set(holder, value);
        return holder;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
        Class<?> lambda = Comparator.comparing(String::length).getClass();
        Field value = String.class.getDeclaredField("value");
        Method setAccessible = Field.class.getMethod("setAccessible", boolean.class);
        Method invoke = Method.class.getMethod("invoke", Object.class, Object[].class);
        VarHandle text = lookup.findVarHandle(Reach.class, "text", String.class);

        attempt("Unsafe", () -> unsafe.getMethod("getUnsafe").invoke(null));
        attempt("its field", () -> open(unsafe.getDeclaredField("theUnsafe")).get(null));
        attempt("its constructor", () -> open(unsafe.getDeclaredConstructor()).newInstance());
        attempt("a private field", () -> open(value));
        attempt("by reflection", () -> setAccessible.invoke(value, true));
        attempt("twice over", () -> invoke.invoke(setAccessible, value, new Object[] {true}));
        attempt("from the library", () -> Optional.of(value).filter(Field::trySetAccessible).get());
        attempt("a library lambda", () -> open(lambda.getDeclaredConstructors()[0]));
        attempt("a lookup in it", () -> MethodHandles.privateLookupIn(lambda, lookup));
        attempt("a lookup in an array", () -> MethodHandles.privateLookupIn(String[].class, lookup));
        attempt("a lookup from the library", () -> Optional.<MethodHandles.Lookup>empty()
            .orElseGet(MethodHandles::lookup).findVarHandle(String.class, "value", byte[].class));
        attempt("a handle's insides", () -> open(VarHandle.class.getDeclaredField("offset")));
        attempt("a new Class", () -> open(Class.class.getDeclaredConstructors()[0]));
        attempt("a protected method", () -> open(Object.class.getDeclaredMethod("clone")));
        attempt("an updater", () -> AtomicIntegerFieldUpdater.newUpdater(ArrayList.class, "size"));
        attempt("an int as a reference",
            () -> AtomicReferenceFieldUpdater.newUpdater(Reach.class, int.class, "number"));
        attempt("the wrong value", () -> store(text, new Reach(), new int[1]));
        attempt("the wrong holder", () -> store(text, new int[9], ""));
        attempt("the wrong updater", () -> ((AtomicIntegerFieldUpdater) AtomicIntegerFieldUpdater
            .newUpdater(Reach.class, "number")).getAndSet("", 1));
        attempt("the wrong receiver", () -> String.class.getMethod("length").invoke(new Reach()));
        attempt("the wrong field holder", () -> Reach.class.getDeclaredField("text").get(""));
        attempt("a copied thread", () -> new Copyable().copy());
        attempt("native code", () -> { System.loadLibrary("c"); return null; });
        attempt("a native method", Reach::getpid);
    }

    static native int getpid();

    static class Copyable extends Thread implements Cloneable {
        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }
}
