// An open-addressing map built on AbstractMap, and HashMap under colliding keys.
import java.util.*;

public class HashTables {
    static class ProbingMap<K, V> extends AbstractMap<K, V> {
        @SuppressWarnings("unchecked") Entry<K, V>[] slots = new Entry[4];
        int size, probes;

        int find(Object key) {
            int i = (key.hashCode() & 0x7fffffff) % slots.length;
            for (; slots[i] != null && !slots[i].getKey().equals(key); probes++) i = (i + 1) % slots.length;
            return i;
        }

        @SuppressWarnings("unchecked")
        public V put(K key, V value) {
            if (2 * size >= slots.length) {
                Entry<K, V>[] old = slots;
                slots = (Entry<K, V>[]) java.lang.reflect.Array.newInstance(Entry.class, old.length * 2);
                for (Entry<K, V> e : old) if (e != null) slots[find(e.getKey())] = e;
            }
            int i = find(key);
            if (slots[i] != null) return slots[i].setValue(value);
            slots[i] = new SimpleEntry<>(key, value);
            size++;
            return null;
        }

        public Set<Entry<K, V>> entrySet() {
            Set<Entry<K, V>> all = new LinkedHashSet<>(Arrays.asList(slots));
            all.remove(null);
            return all;
        }
    }

    record Clash(int n) implements Comparable<Clash> {
        public int hashCode() { return n % 2; }
        public int compareTo(Clash other) { return other.n - n; }
        public String toString() { return "" + n; }
    }

    public static void main(String[] args) {
        ProbingMap<String, Integer> lengths = new ProbingMap<>();
        for (String planet : "Mercury Venus Earth Mars Jupiter Saturn Uranus Neptune".split(" ")) lengths.put(planet, planet.length());
        System.out.println(lengths + " " + lengths.probes + " " + lengths.equals(new HashMap<>(lengths)));
        Set<Clash> clashes = new HashSet<>();
        for (int i = 0; i < 60; i++) clashes.add(new Clash(i * 37 % 61));
        System.out.println(clashes);
    }
}
