package leaks.library;

import android.app.Activity;
import android.os.Bundle;

/** Hands itself to a library, which keeps it. */
public class Leaky extends Activity {
    @Override
    protected void onCreate(Bundle savedState) {
        Analytics.startSession(this);
    }
}
