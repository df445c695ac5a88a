import java.util.*;

// The collections: hash and tree maps, lists, a queue, and boxing.
public class Maps {
    public static void main(String[] args) {
        Random random = new Random(7);
        long total = 0;
        for (int round = 0; round < 10; round++) {
            Map<Integer, Integer> counts = new HashMap<>();
            for (int i = 0; i < 40_000; i++) {
                int key = random.nextInt(8000);
                counts.put(key, counts.getOrDefault(key, 0) + 1);
            }
            TreeMap<Integer, Integer> sorted = new TreeMap<>(counts);
            List<Integer> values = new ArrayList<>(sorted.values());
            Collections.sort(values);
            PriorityQueue<Integer> queue = new PriorityQueue<>(sorted.headMap(4000).keySet());
            while (!queue.isEmpty()) total += queue.poll();
            for (int value : values) total += value;
        }
        System.out.println(total);
    }
}
