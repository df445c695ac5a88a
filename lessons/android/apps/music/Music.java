package apps.music;

import android.app.Activity;
import android.app.Service;
import android.content.Intent;
import android.os.Bundle;
import android.widget.Button;
import twinvm.Pixels;

/** Plays from a foreground service, which the user would miss. */
public class Music extends Activity {
    public static class Player extends Service {
        private final byte[] song = Pixels.painted(3 << 20, 1);

        @Override
        public void onCreate() {
            startForeground();
        }
    }

    @Override
    protected void onCreate(Bundle savedState) {
        Intent player = new Intent(this, Player.class);
        setContentView(
            new Button(this, "play", view -> startService(player)),
            new Button(this, "stop", view -> stopService(player)));
    }
}
