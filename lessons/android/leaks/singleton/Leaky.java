package leaks.singleton;

import android.app.Activity;
import android.os.Bundle;

/** Gives a singleton a Context that should die long before it. */
public class Leaky extends Activity {
    @Override
    protected void onCreate(Bundle savedState) {
        Settings.of(this);
    }
}
