import android.app.Activity;
import android.os.Binder;
import android.os.Bundle;
import android.view.View;
import android.widget.Button;
import java.util.ArrayList;
import java.util.List;

/** A student's app, which goes wrong in another way at each button. */
public class Unruly extends Activity {
    static final List<Object> kept = new ArrayList<>();

    /** Its field is not the one that the leak tracer wants, and is no reference. */
    static class Impostor extends View {
        int mContext = -8;

        Impostor(Activity activity) {
            super(activity);
        }
    }

    @Override
    protected void onCreate(Bundle savedState) {
        kept.add(new Impostor(this));
        setContentView(
            new Button(this, "shout", view -> shout()),
            new Button(this, "babble", view -> babble()),
            new Button(this, "cursors", view -> cursors()),
            new Button(this, "count", view -> countDown(100)),
            new Button(this, "churn", view -> churn()),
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

    private static void cursors() {
        for (int i = 0; i < 1100; i++)
            Binder.send("unclosed place" + i);
    }

    /** One call, and 99 jumps back to its first instruction. */
    private static void countDown(int count) {
        do
            count--;
        while (count > 0);
    }

    private static void churn() {
        for (byte[] block = new byte[8 << 20];;)
            System.arraycopy(block, 0, block, 1, block.length - 1);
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
