package apps.camera;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Button;
import java.util.ArrayList;
import java.util.List;
import twinvm.NativeMemory;

/** Takes 8 MB of native memory at each tap, which no limit on its heap holds back. */
public class Camera extends Activity {
    private final List<NativeMemory> frames = new ArrayList<>();

    @Override
    protected void onCreate(Bundle savedState) {
        setContentView(
            new Button(this, "record", view -> frames.add(new NativeMemory(8 << 20, false))));
    }
}
