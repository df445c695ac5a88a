package android.content;

import android.app.ActivityThread;
import android.content.res.Resources;
import android.os.Binder;

/** An app's way to the system. An Activity is one, and so is the Application, which outlives it. */
public abstract class Context {
    public Context getApplicationContext() {
        return ActivityThread.currentApplication();
    }

    public Resources getResources() {
        return Resources.getSystem();
    }

    /** The Activity is that of another of the scenario's apps, and so has a process of its own. */
    public void startActivity(Intent intent) {
        Binder.send("start " + intent.getComponent().getName());
    }

    public void startService(Intent intent) {
        ActivityThread.services().start(intent);
    }

    public void stopService(Intent intent) {
        ActivityThread.services().stop(intent.getComponent());
    }

    public void registerReceiver(BroadcastReceiver receiver, IntentFilter filter) {
        ActivityThread.receivers().register(receiver, filter);
    }

    public void unregisterReceiver(BroadcastReceiver receiver) {
        ActivityThread.receivers().unregister(receiver);
    }
}
