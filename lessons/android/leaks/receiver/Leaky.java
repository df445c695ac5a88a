package leaks.receiver;

import android.app.Activity;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.os.Bundle;

/** Registers a receiver, and never unregisters it. */
public class Leaky extends Activity {
    private int batteryChanges;
    private final BroadcastReceiver receiver = new BroadcastReceiver() {
        @Override
        public void onReceive(Context context, Intent intent) {
            batteryChanges++;
        }
    };

    @Override
    protected void onCreate(Bundle savedState) {
        getApplicationContext().registerReceiver(receiver, new IntentFilter("BATTERY"));
    }
}
