// Queens, permutations and the towers of Hanoi.
import java.util.*;

public class Backtracking {
    static int queens(int n, int row, Set<Integer> columns, boolean[] up, boolean[] down) {
        if (row == n) return 1;
        int found = 0;
        for (int c = 0; c < n; c++) {
            if (up[row + c] || down[row - c + n] || !columns.add(c)) continue;
            up[row + c] = down[row - c + n] = true;
            found += queens(n, row + 1, columns, up, down);
            up[row + c] = down[row - c + n] = false;
            columns.remove(c);
        }
        return found;
    }

    static void permute(String done, String rest, SortedSet<String> into) {
        if (rest.isEmpty()) into.add(done);
        for (int i = 0; i < rest.length(); i++) permute(done + rest.charAt(i), rest.substring(0, i) + rest.substring(i + 1), into);
    }

    static long hanoi(int n, Deque<Integer> from, Deque<Integer> to, Deque<Integer> spare) {
        if (n == 0) return 0;
        long moves = hanoi(n - 1, from, spare, to);
        to.push(from.pop());
        return moves + 1 + hanoi(n - 1, spare, to, from);
    }

    public static void main(String[] args) {
        for (int n = 4; n <= 8; n++) System.out.print(queens(n, 0, new HashSet<>(), new boolean[2 * n], new boolean[2 * n]) + " ");
        TreeSet<String> words = new TreeSet<>();
        permute("", "banana", words);
        System.out.println("\n" + words.size() + " " + words.subSet("ba", "bn") + " " + words.descendingSet().first());
        Deque<Integer> from = new ArrayDeque<>(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)), to = new ArrayDeque<>();
        System.out.println(hanoi(10, from, to, new LinkedList<>()) + " " + from + to);
    }
}
