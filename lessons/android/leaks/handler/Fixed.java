package leaks.handler;

import android.app.Activity;
import android.os.Bundle;
import android.os.Handler;
import android.os.Message;

/** Takes its messages out of the queue. */
public class Fixed extends Activity {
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

    @Override
    protected void onDestroy() {
        handler.removeCallbacksAndMessages(null);
    }
}
