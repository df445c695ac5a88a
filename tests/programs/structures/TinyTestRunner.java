// A small JUnit: finds test methods by reflection and reports each.
import java.lang.reflect.*;
import java.util.*;

public class TinyTestRunner {
    public static class RingTest {
        private final int[] ring = new int[3];
        private int next;

        private void add(int n) { ring[next++ % 3] = n; }
        public void testWraps() { for (int i = 1; i <= 4; i++) add(i); check(4, ring[0]); }
        public void testWrongGuess() { add(9); check(8, ring[0]); }
        public void testCrash() { next = -1; add(1); }
    }

    static void check(Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) throw new AssertionError("expected:<" + expected + "> but was:<" + actual + ">");
    }

    public static void main(String[] args) throws Exception {
        Class<?> tests = Class.forName("TinyTestRunner$RingTest");
        Method[] methods = tests.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (!Modifier.isPublic(method.getModifiers())) { System.out.println("skipping " + method); continue; }
            Object fixture = tests.getConstructor().newInstance();
            try {
                method.invoke(fixture);
                System.out.print(method.getName() + " passed");
            } catch (InvocationTargetException e) {
                System.out.print(method.getName() + " failed: " + e.getCause() + " at " + e.getCause().getStackTrace()[0]);
            }
            Field next = tests.getDeclaredField("next");
            next.setAccessible(true);
            System.out.println(" (next=" + next.get(fixture) + ")");
        }
    }
}
