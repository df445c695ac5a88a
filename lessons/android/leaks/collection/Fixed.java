package leaks.collection;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import java.util.ArrayList;
import java.util.List;

/** Takes its View out of the list again. */
public class Fixed extends Activity {
    static final List<View> badges = new ArrayList<>();
    private View badge;

    @Override
    protected void onCreate(Bundle savedState) {
        badge = new View(this);
        badges.add(badge);
    }

    @Override
    protected void onDestroy() {
        badges.remove(badge);
    }
}
