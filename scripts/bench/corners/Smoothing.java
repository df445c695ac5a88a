// One chain of float arithmetic, in which each result waits for the last.
public class Smoothing {
    public static void main(String[] args) {
        float level = 1;
        for (int i = 0; i < 30_000_000; i++)
            level = level * 0.999f + i % 3;
        System.out.println(level);
    }
}
