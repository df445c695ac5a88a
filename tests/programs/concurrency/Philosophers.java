// Dining philosophers, with ordered locks and a semaphore for a waiter.
import java.util.*;
import java.util.concurrent.Semaphore;

public class Philosophers extends Thread {
    static final Object[] FORKS = {new Object(), new Object(), new Object(), new Object(), new Object()};
    static final Semaphore WAITER = new Semaphore(4, true);
    static final int[] USES = new int[5];
    final int seat;
    int meals;

    Philosophers(int seat) { super("philosopher-" + seat); this.seat = seat; }

    public void run() {
        for (; meals < 20; meals++) {
            WAITER.acquireUninterruptibly();
            synchronized (FORKS[seat]) {
                Thread.yield();
                synchronized (FORKS[(seat + 1) % 5]) { USES[seat]++; USES[(seat + 1) % 5]++; }
            }
            WAITER.release();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        List<Philosophers> table = new ArrayList<>();
        for (int i = 0; i < 5; i++) table.add(new Philosophers(i));
        table.forEach(Thread::start);
        for (Philosophers p : table) { p.join(); System.out.println(p.getName() + " ate " + p.meals + ", " + p.getState()); }
        System.out.println(Arrays.toString(USES) + " " + WAITER.availablePermits());
    }
}
