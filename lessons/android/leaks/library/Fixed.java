package leaks.library;

import android.app.Activity;
import android.os.Bundle;

/** Hands the library the Application, which it may keep. */
public class Fixed extends Activity {
    @Override
    protected void onCreate(Bundle savedState) {
        Analytics.startSession(getApplicationContext());
    }
}
