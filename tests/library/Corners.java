// Corners where the VM or the overlay stands in for HotSpot. It prints the same under java.
import java.awt.Color;
import java.beans.PropertyChangeSupport;
import java.io.*;
import java.lang.invoke.*;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.*;
import java.util.logging.Level;

public class Corners {
    static void show(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Throwable e) {
            System.out.println(e);
        }
    }

    static class Ancestor {
        Ancestor(String digits) { this(Integer.parseInt(digits)); }

        Ancestor(int number) { }
    }

    static class Mortal extends Ancestor implements Cloneable {
        static final BlockingQueue<String> FINALIZED = new LinkedBlockingQueue<>();
        String name;

        Mortal(String name, String digits) {
            super(digits);
            this.name = name;
            if (name.equals("late")) throw new IllegalStateException(name);
        }

        @Override
        protected void finalize() { FINALIZED.add(String.valueOf(name)); }
    }

    static class Twin extends Mortal {
        Twin() { super("original", "1"); }

        String copy() throws CloneNotSupportedException { return ((Twin) clone()).name = "clone"; }
    }

    /** Only an object that has been through Object's constructor is finalized (JLS 12.6.1). */
    static void finalizers() throws Exception {
        show(() -> new Mortal("before super", "x"));
        show(() -> new Mortal("in an argument", "".substring(1)));
        show(() -> new Mortal("late", "1"));
        show(() -> new Mortal(new Mortal("inner", "1").name + " and outer", "1").name);
        show(() -> Mortal.class.getDeclaredConstructor(String.class, String.class).newInstance("reflected", "1").name);
        show(() -> new Twin().copy());
        System.gc();
        List<String> names = new ArrayList<>();
        while (names.size() < 6) names.add(Mortal.FINALIZED.take());
        System.runFinalization();
        Mortal.FINALIZED.drainTo(names);
        Collections.sort(names);
        System.out.println(names);
    }

    static class Port { static int number = Integer.parseInt("80a"); }

    static class Harbour extends Port { }

    static class Careless {
        static String text;
        static int length = text.length();
    }

    static void failedInitialisers() {
        for (Runnable use : List.<Runnable>of(Port::new, Harbour::new, Careless::new)) {
            for (int time = 0; time < 2; time++) {
                try {
                    use.run();
                } catch (LinkageError e) {
                    System.out.println(e + ", by " + e.getCause() + " in " + e.getCause().getStackTrace()[0].getMethodName());
                }
            }
        }
    }

    record Item(String name, byte tier, char mark, long weight, double value, boolean rare, List<Item> parts) implements Serializable {
        static boolean isStrict;

        Item {
            if (isStrict) throw new IllegalArgumentException("no " + name);
        }
    }

    static void savedRecords() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Item part = new Item("hilt", (byte) 1, 'h', 2, 0.5, false, null);
        new ObjectOutputStream(bytes).writeObject(new Item("sword", (byte) -3, '€', -1L << 40, 9.25, true, List.of(part, part)));
        Callable<Object> read = () -> new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        show(read);
        Item.isStrict = true;
        show(read);
    }

    static String label = "old";
    int bits = 12;
    final int fixed = 1;

    static void fields() throws Exception {
        Corners corners = new Corners();
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandle bits = lookup.findVarHandle(Corners.class, "bits", int.class);
        show(() -> (int) bits.getAndBitwiseAnd(corners, 6) + " " + (int) bits.getAndBitwiseXor(corners, 5) + " " + corners.bits);
        VarHandle text = lookup.findStaticVarHandle(Corners.class, "label", String.class);
        show(() -> (String) text.getAndSet("new") + " " + label);
        show(() -> { Corners.class.getDeclaredField("label").set(null, "newer"); return label; });
        show(() -> { Corners.class.getDeclaredField("bits").setLong(corners, 4); return null; });
        show(() -> { Corners.class.getDeclaredField("fixed").setInt(corners, 4); return null; });
        show(corners::clone);
    }

    static void waiting() throws Exception {
        Object bell = new Object();
        show(() -> { bell.wait(); return null; });
        show(() -> { bell.wait(-1); return null; });
        Callable<Object> waits = () -> { synchronized (bell) { bell.wait(); } return "woken"; };
        Thread.currentThread().interrupt();
        show(waits);
        Thread waiter = new Thread(() -> show(waits));
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING) Thread.sleep(1);
        System.out.println(waiter.getStackTrace()[0].isNativeMethod());
        waiter.interrupt();
        waiter.join();
    }

    static void borrowed() {
        show(() -> Character.getName('é') + " " + Character.codePointOf("SNOWMAN"));
        show(() -> Color.ORANGE.darker() + " " + new java.awt.Polygon(new int[] {0, 4, 0}, new int[] {0, 0, 4}, 3).intersects(1, 1, 5, 5));
        PropertyChangeSupport changes = new PropertyChangeSupport("model");
        changes.addPropertyChangeListener(System.out::println);
        changes.firePropertyChange("size", 1, 2);
        for (String name : List.of("MD2", "SHA-512/224", "SHA3-256", "SHA-999"))
            show(() -> new BigInteger(1, MessageDigest.getInstance(name).digest(new byte[1])).toString(36));
        for (Runnable fails : List.<Runnable>of(() -> Level.parse("loud"), () -> new Color(0, 0, 256), () -> Integer.parseInt(""))) {
            try {
                fails.run();
            } catch (IllegalArgumentException e) {
                System.out.println(e.getStackTrace()[0].getModuleName());
            }
        }
    }

    static void modules() {
        Object[] samples = {Level.INFO, new Level[0][0], Color.RED, "text", new int[0], Comparator.reverseOrder()};
        for (Object sample : samples) {
            Module module = sample.getClass().getModule();
            show(() -> module + " " + (module == Level.class.getModule()) + " " + module.canRead(int.class.getModule()));
            show(() -> (Level) sample);
            show(() -> (Corners) sample);
        }
        show(() -> Level.SEVERE.getLocalizedName() + " " + Corners.class.getModule().getName());
    }

    static void salts() {
        SecureRandom random = new SecureRandom(new byte[] {1});
        show(() -> random.generateSeed(16).length + " " + SecureRandom.getSeed(3).length + " " + random.getParameters());
        show(() -> Arrays.equals(random.generateSeed(16), random.generateSeed(16)) + " " + random.toString().isEmpty());
        show(() -> random.generateSeed(-1));
    }

    static void nullText() {
        show(() -> { System.out.print((char[]) null); return null; });
        show(() -> { System.out.println((char[]) null); return null; });
    }

    public static void main(String[] args) throws Exception {
        finalizers();
        failedInitialisers();
        savedRecords();
        fields();
        waiting();
        borrowed();
        modules();
        salts();
        nullText();
    }
}
