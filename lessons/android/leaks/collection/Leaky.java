package leaks.collection;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import java.util.ArrayList;
import java.util.List;

/** A long-lived list only grows, and each View in it holds its Activity. */
public class Leaky extends Activity {
    static final List<View> badges = new ArrayList<>();

    @Override
    protected void onCreate(Bundle savedState) {
        badges.add(new View(this));
    }
}
