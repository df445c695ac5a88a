package leaks.webview;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.webkit.WebView;
import android.widget.Button;

/** Shows the web in a process of its own, which gives back even the engine when it ends. */
public class Fixed extends Activity {
    /** The scenario lists this as an app, as android:process would in a manifest. */
    public static class Page extends Activity {
        private WebView web;

        @Override
        protected void onCreate(Bundle savedState) {
            web = new WebView(this);
            setContentView(web);
        }

        @Override
        protected void onDestroy() {
            setContentView();
            web.destroy();
            if (isFinishing())
                System.exit(0);
        }
    }

    @Override
    protected void onCreate(Bundle savedState) {
        Intent page = new Intent(this, Page.class);
        setContentView(new Button(this, "open", view -> startActivity(page)));
    }
}
