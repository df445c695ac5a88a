package leaks.singleton;

import android.app.Activity;
import android.os.Bundle;

/** Gives the singleton the Context that lives as long as it does. */
public class Fixed extends Activity {
    @Override
    protected void onCreate(Bundle savedState) {
        Settings.of(getApplicationContext());
    }
}
