package leaks.inner;

import android.app.Activity;
import android.os.Bundle;

/** An instance of an inner class holds its outer object, in the hidden field this$0. */
public class Leaky extends Activity {
    static Draft draft;
    private String title = "untitled";

    class Draft {
        String heading() {
            return "Draft of " + title;
        }
    }

    @Override
    protected void onCreate(Bundle savedState) {
        if (draft == null)
            draft = new Draft();
    }
}
