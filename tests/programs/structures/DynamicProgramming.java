// Tables and memos: edit distance, knapsack, Fibonacci and Catalan numbers.
import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

public class DynamicProgramming {
    static Map<Integer, BigInteger> memo = new HashMap<>();

    static BigInteger fibonacci(int n) {
        if (n < 2) return BigInteger.valueOf(n);
        if (!memo.containsKey(n)) memo.put(n, fibonacci(n - 1).add(fibonacci(n - 2)));
        return memo.get(n);
    }

    public static void main(String[] args) {
        String a = "kitten", b = "sitting";
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++)
            for (int j = 0; j <= b.length(); j++)
                cost[i][j] = i == 0 || j == 0 ? i + j
                    : IntStream.of(cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1)).min().getAsInt();
        System.out.println(Arrays.deepToString(cost).replace("], ", "]\n"));
        long[] best = new long[51];
        for (int[] item : new int[][] {{10, 60}, {20, 100}, {30, 120}, {7, 45}})
            for (int room = 50; room >= item[0]; room--) best[room] = Math.max(best[room], best[room - item[0]] + item[1]);
        System.out.println(best[50] + " " + fibonacci(900) + " " + fibonacci(131).isProbablePrime(20));
        System.out.println(Stream.iterate(new long[] {0, 1}, p -> new long[] {p[0] + 1, p[1] * 2 * (2 * p[0] + 1) / (p[0] + 2)})
            .limit(15).map(p -> Long.toString(p[1])).collect(Collectors.joining(", ")));
    }
}
