package leaks.task;

import android.app.Activity;
import android.os.AsyncTask;
import android.os.Bundle;
import android.os.SystemClock;

/** A live thread is a root. It holds its task, and an anonymous task holds its Activity. */
public class Leaky extends Activity {
    private String status;

    @Override
    protected void onCreate(Bundle savedState) {
        new AsyncTask<Void, Void, String>() {
            @Override
            protected String doInBackground(Void... nothing) {
                for (int part = 0; part < 600 && !isCancelled(); part++)
                    SystemClock.sleep(1000);
                return "downloaded";
            }

            @Override
            protected void onPostExecute(String result) {
                status = result;
            }
        }.execute();
    }
}
