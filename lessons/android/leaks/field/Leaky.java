package leaks.field;

import android.app.Activity;
import android.os.Bundle;

/** A static field keeps the first Activity for as long as the process lives. */
public class Leaky extends Activity {
    static Activity first;

    @Override
    protected void onCreate(Bundle savedState) {
        if (first == null)
            first = this;
    }
}
