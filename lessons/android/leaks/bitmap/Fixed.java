package leaks.bitmap;

import android.app.Activity;
import android.graphics.Bitmap;
import android.os.Bundle;
import java.util.ArrayList;
import java.util.List;
import twinvm.LeakWatcher;

/** Drops the Bitmap. recycle() only frees native pixels sooner. */
public class Fixed extends Activity {
    static final List<Bitmap> cache = new ArrayList<>();
    private Bitmap photo;

    @Override
    protected void onCreate(Bundle savedState) {
        photo = Bitmap.createBitmap(512, 512);
        cache.add(photo);
    }

    @Override
    protected void onDestroy() {
        cache.remove(photo);
        photo.recycle();
        LeakWatcher.watch(photo, "its screen is gone");
    }
}
