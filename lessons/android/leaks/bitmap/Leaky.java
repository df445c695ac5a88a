package leaks.bitmap;

import android.app.Activity;
import android.graphics.Bitmap;
import android.os.Bundle;
import java.util.ArrayList;
import java.util.List;
import twinvm.LeakWatcher;

/** Lets its Activity go, but a cache keeps a megabyte of pixels from each. */
public class Leaky extends Activity {
    static final List<Bitmap> cache = new ArrayList<>();
    private Bitmap photo;

    @Override
    protected void onCreate(Bundle savedState) {
        photo = Bitmap.createBitmap(512, 512);
        cache.add(photo);
    }

    @Override
    protected void onDestroy() {
        LeakWatcher.watch(photo, "its screen is gone");
    }
}
