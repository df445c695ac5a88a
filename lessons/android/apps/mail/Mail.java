package apps.mail;

import android.app.Activity;
import android.app.Application;
import android.app.Service;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import android.widget.Button;
import java.util.HashMap;
import java.util.Map;
import twinvm.Pixels;

/** Builds an index as its process starts, and fetches mail in a service. */
public class Mail extends Activity {
    public static class App extends Application {
        private final Map<String, Integer> index = new HashMap<>();

        @Override
        public void onCreate() {
            for (int i = 0; i < 500; i++)
                index.put("word" + i, i);
        }
    }

    public static class Sync extends Service {
        private final byte[] inbox = Pixels.painted(2 << 20, 1);
    }

    public static class Alarm extends BroadcastReceiver {
        @Override
        public void onReceive(Context context, Intent intent) {
            context.startService(new Intent(context, Sync.class));
        }
    }

    @Override
    protected void onCreate(Bundle savedState) {
        Intent sync = new Intent(this, Sync.class);
        setContentView(
            new Button(this, "sync", view -> startService(sync)),
            new Button(this, "stop", view -> stopService(sync)));
    }
}
