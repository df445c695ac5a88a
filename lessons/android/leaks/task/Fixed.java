package leaks.task;

import android.app.Activity;
import android.os.AsyncTask;
import android.os.Bundle;
import android.os.SystemClock;

/** Cancels the task, whose loop then ends. */
public class Fixed extends Activity {
    private String status;
    private AsyncTask<Void, Void, String> download;

    @Override
    protected void onCreate(Bundle savedState) {
        download = new AsyncTask<Void, Void, String>() {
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

    @Override
    protected void onDestroy() {
        download.cancel(true);
    }
}
