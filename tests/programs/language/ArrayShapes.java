import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

// Makes arrays of arrays, small and large: every row is there, has its length, and is its own object.
public class ArrayShapes {
    static void gather(Object array, int[] lengths, int level, Set<Object> seen) {
        if (Array.getLength(array) != lengths[level] || !seen.add(array))
            throw new AssertionError(Arrays.toString(lengths));
        for (int i = 0; level + 1 < lengths.length && i < lengths[level]; i++)
            gather(Array.get(array, i), lengths, level + 1, seen);
    }

    public static void main(String[] args) {
        int[][] shapes = {{5}, {0, 7}, {3, 0, 9}, {2, 0, 100_000}, {2, 3, 4, 5}, {900, 3}, {3, 9000},
                          {40, 30, 20}, {2, 700, 2}, {4, -2, 1}, {0, 0, -3}, {}};
        for (int[] lengths : shapes) {
            for (Class<?> element : new Class<?>[] {byte.class, double.class, String[].class}) {
                try {
                    Object array = Array.newInstance(element, lengths);
                    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
                    gather(array, lengths, 0, seen);
                    System.out.println(array.getClass().getName() + " " + seen.size());
                } catch (RuntimeException e) {
                    System.out.println(e);
                }
            }
        }
    }
}
