package apps.notes;

import android.app.Activity;
import android.os.Bundle;
import android.util.Log;
import android.widget.Button;
import java.util.ArrayList;
import java.util.List;
import twinvm.Pixels;

/** A small app, whose buttons each do one thing to its pages. */
public class Notes extends Activity {
    private final List<String> notes = new ArrayList<>();
    private byte[] buffer = {};

    @Override
    protected void onCreate(Bundle savedState) {
        for (int i = 1; i <= 100; i++)
            notes.add("note " + i);
        setContentView(
            new Button(this, "look", view -> Log.d("icon", "pixel = " + icon()[4000])),
            new Button(this, "paint", view -> icon()[4000] = 42),
            new Button(this, "allocate", view -> buffer = new byte[4 << 20]),
            new Button(this, "fill", view -> Pixels.paint(buffer, 7)),
            new Button(this, "crash", view -> notes.get(notes.size())));
    }

    /** One of the icons that Zygote preloaded. */
    private byte[] icon() {
        return getResources().getIcon(100);
    }
}
