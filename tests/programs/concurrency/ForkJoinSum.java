// Divide and conquer in a ForkJoinPool, and parallel streams.
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class ForkJoinSum extends RecursiveTask<Long> {
    final int[] numbers;
    final int from, to;

    ForkJoinSum(int[] numbers, int from, int to) { this.numbers = numbers; this.from = from; this.to = to; }

    protected Long compute() {
        if (to - from <= 500) return Arrays.stream(numbers, from, to).asLongStream().sum();
        ForkJoinSum left = new ForkJoinSum(numbers, from, (from + to) / 2);
        left.fork();
        return new ForkJoinSum(numbers, (from + to) / 2, to).compute() + left.join();
    }

    public static void main(String[] args) {
        int[] numbers = new SplittableRandom(5).ints(20_000, 0, 1000).toArray();
        System.out.println(new ForkJoinPool(4).invoke(new ForkJoinSum(numbers, 0, numbers.length)));
        System.out.println(Arrays.stream(numbers).parallel().filter(n -> n % 2 == 0).count());
        System.out.println(new TreeMap<>(Arrays.stream(numbers).parallel().boxed().collect(Collectors.groupingByConcurrent(n -> n / 250, Collectors.counting()))));
        Arrays.parallelSort(numbers);
        Arrays.parallelPrefix(numbers, Integer::sum);
        System.out.println(numbers[10_000]);
    }
}
