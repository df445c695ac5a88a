package leaks.animator;

import android.animation.ValueAnimator;
import android.app.Activity;
import android.os.Bundle;
import android.view.View;

/** Cancels the animation. */
public class Fixed extends Activity {
    private final ValueAnimator animator = new ValueAnimator();

    @Override
    protected void onCreate(Bundle savedState) {
        View spinner = new View(this);
        setContentView(spinner);
        animator.setRepeatCount(ValueAnimator.INFINITE);
        animator.addUpdateListener(new Spin(spinner));
        animator.start();
    }

    @Override
    protected void onDestroy() {
        animator.cancel();
    }
}
