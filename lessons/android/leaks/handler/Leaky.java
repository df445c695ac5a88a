package leaks.handler;

import android.app.Activity;
import android.os.Bundle;
import android.os.Handler;
import android.os.Message;

/** A message waits ten minutes in the main queue, with its Handler and so its Activity. */
public class Leaky extends Activity {
    private int reminders;
    private final Handler handler = new Handler() {
        @Override
        public void handleMessage(Message message) {
            reminders++;
        }
    };

    @Override
    protected void onCreate(Bundle savedState) {
        handler.sendEmptyMessageDelayed(0, 10 * 60 * 1000);
    }
}
