package leaks.field;

import android.app.Activity;
import android.os.Bundle;

/** Clears the static field when its Activity is destroyed. */
public class Fixed extends Activity {
    static Activity first;

    @Override
    protected void onCreate(Bundle savedState) {
        if (first == null)
            first = this;
    }

    @Override
    protected void onDestroy() {
        if (first == this)
            first = null;
    }
}
