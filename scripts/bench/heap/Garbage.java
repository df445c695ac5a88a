// Three ways to load a collector, each with a live set that grows with the scale in args[1].
import java.util.HashMap;

public class Garbage {
    record Tree(Tree left, Tree right) {
        static Tree of(int depth) {
            return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    // A forest in which one tree at a time is replaced, among trees that die at once.
    static long trees(int scale) {
        Tree[] forest = new Tree[200 * scale];
        long sum = 0;
        for (int i = 0; i < 1000 * scale; i++) {
            forest[i % forest.length] = Tree.of(8);
            sum += Tree.of(10).size();
        }
        return sum;
    }

    // A cache of strings that is always turning over.
    static long cache(int scale) {
        HashMap<Integer, String> cache = new HashMap<>();
        int size = 20_000 * scale;
        for (int i = 0; i < 10 * size; i++) {
            cache.put(i, "value " + i);
            cache.remove(i - size);
        }
        return cache.size();
    }

    // Arrays of many sizes, which leave holes.
    static long arrays(int scale) {
        int[][] pool = new int[10_000 * scale][];
        long sum = 0, random = 1;
        for (int i = 0; i < 100 * pool.length; i++) {
            random = random * 6364136223846793005L + 1442695040888963407L;
            int[] array = new int[(int) (random >>> 57)];
            if (i % 4 == 0) pool[(int) ((random >>> 20) % pool.length)] = array;
            sum += array.length;
        }
        return sum;
    }

    public static void main(String[] args) {
        int scale = Integer.parseInt(args[1]);
        System.out.println(switch (args[0]) {
            case "trees" -> trees(scale);
            case "cache" -> cache(scale);
            default -> arrays(scale);
        });
    }
}
