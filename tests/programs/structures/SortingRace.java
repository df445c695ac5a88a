// Five sorts, with their comparisons counted.
import java.util.*;
import java.util.function.*;

public class SortingRace {
    static long comparisons;
    static final Comparator<Integer> COUNTING = (a, b) -> { comparisons++; return a.compareTo(b); };

    static <T> void insertion(T[] a, Comparator<T> c) {
        for (int i = 1; i < a.length; i++)
            for (int j = i; j > 0 && c.compare(a[j], a[j - 1]) < 0; j--) Collections.swap(Arrays.asList(a), j, j - 1);
    }

    static <T> void merge(T[] a, Comparator<T> c) {
        if (a.length < 2) return;
        T[] left = Arrays.copyOfRange(a, 0, a.length / 2), right = Arrays.copyOfRange(a, a.length / 2, a.length);
        merge(left, c);
        merge(right, c);
        for (int i = 0, l = 0, r = 0; i < a.length; i++)
            a[i] = r == right.length || l < left.length && c.compare(left[l], right[r]) <= 0 ? left[l++] : right[r++];
    }

    static <T> void quick(T[] a, int low, int high, Comparator<T> c) {
        if (low >= high) return;
        int split = low;
        for (int i = low; i <= high; i++)
            if (i == high || c.compare(a[i], a[high]) < 0) { T t = a[i]; a[i] = a[split]; a[split++] = t; }
        quick(a, low, split - 2, c);
        quick(a, split, high, c);
    }

    public static void main(String[] args) {
        Map<String, Consumer<Integer[]>> sorts = new LinkedHashMap<>();
        sorts.put("insertion", a -> insertion(a, COUNTING));
        sorts.put("merge", a -> merge(a, COUNTING));
        sorts.put("quick", a -> quick(a, 0, a.length - 1, COUNTING));
        sorts.put("heap", a -> { var q = new PriorityQueue<>(COUNTING); Collections.addAll(q, a); Arrays.setAll(a, i -> q.poll()); });
        sorts.put("library", a -> Arrays.sort(a, COUNTING));
        Integer[] sorted = new Integer[600];
        Arrays.setAll(sorted, i -> i);
        Integer[] shuffled = sorted.clone();
        Collections.shuffle(Arrays.asList(shuffled), new Random(3));
        sorts.forEach((name, sort) -> {
            Integer[] a = shuffled.clone();
            comparisons = 0;
            sort.accept(a);
            System.out.printf("%-10s %,8d %s%n", name, comparisons, Arrays.equals(a, sorted));
        });
    }
}
