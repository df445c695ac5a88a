// A doubly linked list with a fail-fast iterator, used for the Josephus problem and an LRU cache.
import java.util.*;

public class LinkedDeque<E> extends AbstractCollection<E> {
    private static final class Link<E> { E item; Link<E> before = this, after = this; }

    private final Link<E> ends = new Link<>();
    private int size, changes;

    public boolean add(E item) {
        Link<E> link = new Link<>();
        link.item = Objects.requireNonNull(item, "no nulls");
        link.before = ends.before;
        link.after = ends;
        ends.before = ends.before.after = link;
        size++;
        changes++;
        return true;
    }

    public int size() { return size; }

    public Iterator<E> iterator() {
        return new Iterator<E>() {
            Link<E> at = ends;
            int expected = changes;
            public boolean hasNext() { return at.after != ends; }
            public E next() {
                if (expected != changes) throw new ConcurrentModificationException("changed");
                return (at = at.after).item;
            }
            public void remove() { at.before.after = at.after; at.after.before = at.before; size--; expected = ++changes; }
        };
    }

    public static void main(String[] args) {
        LinkedDeque<Integer> circle = new LinkedDeque<>();
        for (int i = 1; i <= 41; i++) circle.add(i);
        int[] count = {0};
        while (circle.size() > 2) circle.removeIf(n -> ++count[0] % 3 == 0);
        System.out.println(circle + " " + Arrays.toString(circle.toArray(new Integer[0])));
        try { for (int n : circle) circle.add(n); } catch (RuntimeException e) { System.out.println(e); }
        try { circle.add(null); } catch (RuntimeException e) { System.out.println(e); }
        Map<Integer, String> cache = new LinkedHashMap<>(16, 0.75f, true) {
            protected boolean removeEldestEntry(Map.Entry<Integer, String> eldest) { return size() > 3; }
        };
        for (int page : new int[] {1, 2, 3, 1, 4, 5, 1, 2}) cache.computeIfAbsent(page, p -> "page" + p);
        System.out.println(cache);
    }
}
