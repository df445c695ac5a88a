/** Keeps about 16 MB alive, and keeps changing it, for a little over 10^9 instructions. */
public class Tables {
    static int mix(int value, int salt) {
        return value * 31 + salt;
    }

    public static void main(String[] args) {
        // Of the 4,000 rows, this many are rewritten or replaced all the time.
        int busy = Integer.parseInt(args[0]);
        int[][] rows = new int[4000][1000];
        int sum = 0;
        for (int round = 0; round < 46_000; round++) {
            int index = round * 7 % busy;
            int[] row = round % 16 == 0 ? rows[index] = new int[1000] : rows[index];
            for (int i = 0; i < row.length; i++)
                sum += row[i] = mix(row[i], round + i);
        }
        System.out.println(sum);
    }
}
