// Heat flows along a rod in rounds, kept in step by a barrier, a latch and a phaser.
import java.util.*;
import java.util.concurrent.*;

public class Barriers {
    static double[] rod = {100, 0, 0, 0, 0, 50}, next = rod.clone();

    public static void main(String[] args) throws Exception {
        CountDownLatch finished = new CountDownLatch(4);
        Phaser start = new Phaser(5);
        CyclicBarrier round = new CyclicBarrier(4, () -> { rod = next.clone(); System.out.println(Arrays.toString(rod)); });
        for (int i = 1; i <= 4; i++) {
            int cell = i;
            new Thread(() -> {
                start.arriveAndAwaitAdvance();
                try {
                    for (int step = 0; step < 5; step++) { next[cell] = (rod[cell - 1] + rod[cell + 1]) / 2; round.await(); }
                } catch (InterruptedException | BrokenBarrierException e) {
                    e.printStackTrace();
                }
                finished.countDown();
            }).start();
        }
        System.out.println("go");
        start.arriveAndDeregister();
        finished.await();
        Exchanger<String> swap = new Exchanger<>();
        new Thread(() -> { try { swap.exchange("from the worker"); } catch (InterruptedException e) { } }).start();
        System.out.println(swap.exchange("from main") + ", phase " + start.getPhase());
    }
}
