package android.animation;

import android.os.SystemClock;

/** Tells its listener, frame by frame, how far an animation has come. */
public class ValueAnimator {
    public static final int INFINITE = -1;

    public interface AnimatorUpdateListener {
        void onAnimationUpdate(ValueAnimator animator);
    }

    private AnimatorUpdateListener mListener;
    private long mDuration = 300, mStartTime;
    private int mRepeatCount;
    private float mFraction;

    public void setDuration(long millis) {
        mDuration = Math.max(1, millis);
    }

    public void setRepeatCount(int count) {
        mRepeatCount = count;
    }

    public void addUpdateListener(AnimatorUpdateListener listener) {
        AnimatorUpdateListener earlier = mListener;
        mListener = earlier == null ? listener : animator -> {
            earlier.onAnimationUpdate(animator);
            listener.onAnimationUpdate(animator);
        };
    }

    public float getAnimatedFraction() {
        return mFraction;
    }

    public void start() {
        mStartTime = SystemClock.uptimeMillis();
        AnimationHandler.add(this);
    }

    public void cancel() {
        AnimationHandler.remove(this);
    }

    void doFrame() {
        long elapsed = SystemClock.uptimeMillis() - mStartTime;
        boolean isOver = mRepeatCount != INFINITE && elapsed / mDuration > mRepeatCount;
        mFraction = isOver ? 1 : (float) (elapsed % mDuration) / mDuration;
        if (mListener != null)
            mListener.onAnimationUpdate(this);
        if (isOver)
            cancel();
    }
}
