package leaks.webview;

import android.app.Activity;
import android.os.Bundle;
import android.webkit.WebView;

/** The native engine holds every WebView that is not destroyed, and so its Activity. */
public class Leaky extends Activity {
    @Override
    protected void onCreate(Bundle savedState) {
        setContentView(new WebView(this));
    }
}
