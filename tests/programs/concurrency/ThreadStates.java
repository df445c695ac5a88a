// Walks one thread through all six states, and interrupts it.
public class ThreadStates {
    static final Object LOCK = new Object();

    static void await(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
        System.out.println(state + " alive=" + thread.isAlive());
    }

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(() -> {
            try {
                synchronized (LOCK) { LOCK.wait(); }
                Thread.sleep(60_000);
            } catch (InterruptedException e) {
                System.out.println(e + " flag=" + Thread.currentThread().isInterrupted());
            }
        });
        await(worker, Thread.State.NEW);
        await(Thread.currentThread(), Thread.State.RUNNABLE);
        synchronized (LOCK) { worker.start(); await(worker, Thread.State.BLOCKED); }
        await(worker, Thread.State.WAITING);
        synchronized (LOCK) { LOCK.notify(); }
        await(worker, Thread.State.TIMED_WAITING);
        worker.interrupt();
        worker.join();
        await(worker, Thread.State.TERMINATED);
        System.out.println(worker.getName() + " " + worker.getPriority() + " " + Thread.currentThread().getThreadGroup().getName());
        try { worker.start(); } catch (IllegalThreadStateException e) { System.out.println("cannot restart"); }
        try { LOCK.notify(); } catch (IllegalMonitorStateException e) { System.out.println(e); }
    }
}
