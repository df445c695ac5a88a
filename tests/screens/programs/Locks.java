import java.util.concurrent.locks.ReentrantLock;

public class Locks {
    static int answer = 42;

    public static void main(String[] args) throws InterruptedException {
        ReentrantLock first = new ReentrantLock(), second = new ReentrantLock();
        first.lock();
        new Thread(() -> { second.lock(); first.lock(); }, "other").start();
        Thread.sleep(10);
        second.lock();
    }
}
