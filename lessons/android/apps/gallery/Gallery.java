package apps.gallery;

import android.app.Activity;
import android.graphics.Bitmap;
import android.os.Bundle;
import android.widget.Button;
import java.util.ArrayList;
import java.util.List;

/** Holds 8 MB of photos, and 4 MB more at each tap. */
public class Gallery extends Activity {
    private final List<Bitmap> photos = new ArrayList<>();

    @Override
    protected void onCreate(Bundle savedState) {
        load(8);
        setContentView(new Button(this, "more", view -> load(4)));
    }

    private void load(int megabytes) {
        for (int i = 0; i < megabytes; i++)
            photos.add(Bitmap.createBitmap(512, 512));
    }
}
