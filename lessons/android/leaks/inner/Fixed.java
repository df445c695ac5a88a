package leaks.inner;

import android.app.Activity;
import android.os.Bundle;

/** A static nested class has no outer object. It is given what it needs. */
public class Fixed extends Activity {
    static Draft draft;
    private String title = "untitled";

    static class Draft {
        private final String title;

        Draft(String title) {
            this.title = title;
        }

        String heading() {
            return "Draft of " + title;
        }
    }

    @Override
    protected void onCreate(Bundle savedState) {
        if (draft == null)
            draft = new Draft(title);
    }
}
