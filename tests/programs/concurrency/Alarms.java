// Timer, a scheduled executor, a daemon, an uncaught-exception handler and a shutdown hook.
import java.util.*;
import java.util.concurrent.*;

public class Alarms {
    static volatile boolean running = true;

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        CountDownLatch rung = new CountDownLatch(3);
        Timer timer = new Timer("clock");
        timer.scheduleAtFixedRate(new TimerTask() {
            public void run() {
                System.out.println(Thread.currentThread().getName() + " " + rung.getCount());
                if (rung.getCount() == 1) timer.cancel();
                rung.countDown();
            }
        }, 5, 10);
        rung.await();
        ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
        long before = System.nanoTime();
        System.out.println(scheduler.schedule(() -> "later", 20, TimeUnit.MILLISECONDS).get() + " " + (System.nanoTime() - before >= 20_000_000));
        scheduler.shutdown();
        Thread spinner = new Thread(() -> { while (running) { } throw new IllegalStateException("stopped"); }, "spinner");
        spinner.setUncaughtExceptionHandler((thread, e) -> System.out.println(thread.getName() + ": " + e.getMessage()));
        spinner.start();
        Thread.sleep(2);
        running = false;
        spinner.join();
        Thread daemon = new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.parkNanos(1_000_000); });
        daemon.setDaemon(true);
        daemon.start();
        Thread main = Thread.currentThread();
        new Thread(() -> { try { main.join(); } catch (InterruptedException e) { } System.out.println("after main"); }).start();
    }
}
