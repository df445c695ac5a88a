package twinvm;

import android.app.ActivityThread;
import android.os.Binder;
import android.os.Handler;
import android.os.SystemClock;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds leaks as LeakCanary does. An object that should die is held by a weak reference. If that
 * is not in its queue five seconds and a collection later, something still holds the object.
 */
public final class LeakWatcher {
    private static final int PATIENCE_MILLIS = 5000;
    private static final ReferenceQueue<Object> sQueue = new ReferenceQueue<>();
    private static final List<Watch> sWatches = new ArrayList<>();
    private static final Handler sHandler = new Handler();

    /** The device looks for these in the heap, and traces those that are retained. */
    private static final class Watch extends WeakReference<Object> {
        final String reason;
        final long due = SystemClock.uptimeMillis() + PATIENCE_MILLIS;
        boolean isRetained;

        Watch(Object object, String reason) {
            super(object, sQueue);
            this.reason = reason;
        }
    }

    private LeakWatcher() {}

    /** Says that an object is no longer needed. Every destroyed Activity is watched. */
    public static void watch(Object object, String reason) {
        sWatches.add(new Watch(object, reason));
        sHandler.postDelayed(LeakWatcher::check, PATIENCE_MILLIS);
    }

    private static void check() {
        long now = SystemClock.uptimeMillis();
        if (overdue(now).isEmpty())
            return;
        ActivityThread.collect();
        for (Watch watch : overdue(now)) {
            watch.isRetained = true;
            Binder.send("retained");
        }
    }

    private static List<Watch> overdue(long now) {
        for (Reference<?> cleared; (cleared = sQueue.poll()) != null;)
            sWatches.remove(cleared);
        List<Watch> overdue = new ArrayList<>();
        for (Watch watch : sWatches)
            if (watch.due <= now && !watch.isRetained)
                overdue.add(watch);
        return overdue;
    }
}
