// Arrays: a sieve and a quicksort.
public class Sorting {
    static int sieve(int limit) {
        boolean[] crossed = new boolean[limit];
        int count = 0;
        for (int n = 2; n < limit; n++) {
            if (crossed[n]) continue;
            count++;
            for (int multiple = 2 * n; multiple < limit; multiple += n) crossed[multiple] = true;
        }
        return count;
    }

    static void sort(int[] values, int low, int high) {
        if (low >= high) return;
        int pivot = values[(low + high) >>> 1], left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot) left++;
            while (values[right] > pivot) right--;
            if (left <= right) {
                int held = values[left];
                values[left++] = values[right];
                values[right--] = held;
            }
        }
        sort(values, low, right);
        sort(values, left, high);
    }

    public static void main(String[] args) {
        int[] values = new int[200_000];
        int seed = 1;
        for (int round = 0; round < 8; round++) {
            for (int i = 0; i < values.length; i++) values[i] = seed = seed * 1103515245 + 12345;
            sort(values, 0, values.length - 1);
            System.out.println(values[1000] + " " + sieve(1_000_000));
        }
    }
}
