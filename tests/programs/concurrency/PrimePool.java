// Counts primes in a thread pool, with futures, failure and cancellation.
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.IntStream;

public class PrimePool {
    static long count(int from, int to) {
        return IntStream.range(Math.max(from, 2), to).filter(n -> { for (int d = 2; d * d <= n; d++) if (n % d == 0) return false; return true; }).count();
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        List<Callable<Long>> jobs = new ArrayList<>();
        for (int i = 0; i < 6; i++) { int from = i * 3000; jobs.add(() -> count(from, from + 3000)); }
        for (Future<Long> result : pool.invokeAll(jobs)) System.out.print(result.get() + " ");
        try { pool.submit(() -> 1 / (jobs.size() - 6)).get(); } catch (ExecutionException e) { System.out.println("\n" + e.getMessage()); }
        Future<?> slow = pool.submit(() -> { TimeUnit.MINUTES.sleep(5); return null; });
        try { slow.get(20, TimeUnit.MILLISECONDS); } catch (TimeoutException e) { System.out.println("too slow, cancelled " + slow.cancel(true)); }
        System.out.println(pool.submit(() -> Thread.currentThread().getName().replaceAll("\\d$", "N")).get());
        pool.shutdown();
        System.out.println(pool.awaitTermination(10, TimeUnit.SECONDS));
        try { pool.execute(() -> {}); } catch (RejectedExecutionException e) { System.out.println("rejected"); }
    }
}
