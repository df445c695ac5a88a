// A histogram of normally distributed marks.
import java.util.*;

public class Statistics {
    public static void main(String[] args) {
        Random random = new Random(42);
        double[] marks = new double[500];
        for (int i = 0; i < marks.length; i++) marks[i] = 62 + 12 * random.nextGaussian();
        Arrays.sort(marks);
        double mean = Arrays.stream(marks).average().orElse(0), squares = 0;
        int[] bins = new int[11];
        for (double mark : marks) {
            squares += Math.pow(mark - mean, 2);
            bins[(int) Math.min(10, Math.max(0, mark / 10))]++;
        }
        System.out.println("mean " + mean + " median " + (marks[249] + marks[250]) / 2);
        System.out.printf("deviation %.4f, variance %e, top %+08.2f%n", Math.sqrt(squares / 499), squares / 499, marks[499]);
        for (int i = 0; i < bins.length; i++) System.out.printf("%3d | %s%n", i * 10, "*".repeat(bins[i] / 4));
    }
}
