import android.app.Activity;
import android.os.Binder;
import android.os.Bundle;
import android.widget.Button;
import java.util.ArrayList;
import java.util.List;

/** A student's app, which goes wrong in another way at each button. */
public class Unruly extends Activity {
    static final List<Object> kept = new ArrayList<>();

    @Override
    protected void onCreate(Bundle savedState) {
        kept.add(this);
        setContentView(
            new Button(this, "shout", view -> shout()),
            new Button(this, "babble", view -> babble()),
            new Button(this, "finish", view -> finish()),
            new Button(this, "thread", view -> new Thread(() -> kept.get(9), "worker").start()),
            new Button(this, "fill", view -> fill()),
            new Button(this, "spin", view -> spin()));
    }

    private static void shout() {
        for (int i = 0; i < 1000; i++)
            System.err.println("\033[2J" + i);
    }

    private static void babble() {
        for (String call : "native -5,map 99999999999999 big,start Nothing,idle x y,,?".split(","))
            Binder.send(call);
    }

    private static void fill() {
        for (;;)
            kept.add(new byte[1 << 20]);
    }

    private static void spin() {
        for (long turns = 0; turns >= 0; turns++)
            continue;
    }
}
