package android.app;

import android.content.Context;
import android.content.Intent;

/** Work with no screen. While one is started, its process is less likely to be killed. */
public abstract class Service extends Context {
    boolean mForeground;

    public void onCreate() {}

    public void onStartCommand(Intent intent) {}

    public void onDestroy() {}

    /** Says that the user would notice its end, as with music. */
    public final void startForeground() {
        mForeground = true;
    }

    public final void stopSelf() {
        ActivityThread.services().stop(getClass());
    }
}
