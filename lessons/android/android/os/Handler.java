package android.os;

/** Sends messages to the main thread, and handles them there. */
public class Handler {
    private final MessageQueue mQueue;

    public Handler() {
        this(Looper.getMainLooper());
    }

    public Handler(Looper looper) {
        mQueue = looper.mQueue;
    }

    public void handleMessage(Message message) {}

    public final boolean post(Runnable callback) {
        return postDelayed(callback, 0);
    }

    public final boolean postDelayed(Runnable callback, long delayMillis) {
        Message message = Message.obtain();
        message.callback = callback;
        return sendMessageDelayed(message, delayMillis);
    }

    public final boolean sendMessage(Message message) {
        return sendMessageDelayed(message, 0);
    }

    public final boolean sendEmptyMessageDelayed(int what, long delayMillis) {
        Message message = Message.obtain();
        message.what = what;
        return sendMessageDelayed(message, delayMillis);
    }

    public final boolean sendMessageDelayed(Message message, long delayMillis) {
        message.target = this;
        message.when = SystemClock.uptimeMillis() + Math.max(0, Math.min(delayMillis, 1L << 60));
        mQueue.enqueue(message);
        return true;
    }

    public final void removeCallbacks(Runnable callback) {
        mQueue.remove(message -> message.target == this && message.callback == callback);
    }

    /** With null, removes all of this Handler's messages. */
    public final void removeCallbacksAndMessages(Object token) {
        mQueue.remove(message -> message.target == this && (token == null || message.obj == token));
    }

    final void dispatchMessage(Message message) {
        if (message.callback != null)
            message.callback.run();
        else
            handleMessage(message);
    }
}
