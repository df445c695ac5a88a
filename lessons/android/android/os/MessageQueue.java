package android.os;

import java.util.function.Predicate;

/** Messages in the order of their times. Each holds its Handler until it is delivered. */
public final class MessageQueue {
    private Message mMessages;

    MessageQueue() {}

    synchronized void enqueue(Message message) {
        Message before = null;
        for (Message at = mMessages; at != null && at.when <= message.when; at = at.next)
            before = at;
        message.next = before == null ? mMessages : before.next;
        if (before == null)
            mMessages = message;
        else
            before.next = message;
        notifyAll();
    }

    synchronized void remove(Predicate<Message> isUnwanted) {
        while (mMessages != null && isUnwanted.test(mMessages))
            mMessages = mMessages.next;
        for (Message at = mMessages; at != null; at = at.next)
            while (at.next != null && isUnwanted.test(at.next))
                at.next = at.next.next;
    }

    synchronized long nextTime() {
        return mMessages == null ? Long.MAX_VALUE : mMessages.when;
    }

    /** Waits for the next message that is due by the deadline. Null when that has passed. */
    synchronized Message next(long deadline) throws InterruptedException {
        for (;;) {
            long left = Math.min(nextTime(), deadline) - SystemClock.uptimeMillis();
            if (left <= 0)
                break;
            wait(left);
        }
        if (nextTime() > deadline)
            return null;
        Message message = mMessages;
        mMessages = message.next;
        message.next = null;
        return message;
    }
}
