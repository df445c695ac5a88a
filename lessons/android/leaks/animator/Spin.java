package leaks.animator;

import android.animation.ValueAnimator;
import android.view.View;

record Spin(View view) implements ValueAnimator.AnimatorUpdateListener {
    @Override
    public void onAnimationUpdate(ValueAnimator animator) {
        view.setRotation(360 * animator.getAnimatedFraction());
    }
}
