package android.os;

/** Delivers the main thread's messages. It lives as long as the process. */
public final class Looper {
    private static final Looper sMainLooper = new Looper();

    final MessageQueue mQueue = new MessageQueue();

    private Looper() {}

    public static Looper getMainLooper() {
        return sMainLooper;
    }

    public void loopUntil(long uptimeMillis) throws InterruptedException {
        for (Message message; (message = mQueue.next(uptimeMillis)) != null;)
            message.target.dispatchMessage(message);
    }

    public long nextTime() {
        return mQueue.nextTime();
    }
}
