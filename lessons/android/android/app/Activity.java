package android.app;

import android.content.Context;
import android.os.Binder;
import android.os.Bundle;
import android.view.View;
import android.view.ViewGroup;

/** One screen. Turning the phone destroys it and makes another. */
public class Activity extends Context {
    ViewGroup mDecor;
    boolean mStarted, mResumed, mFinished, mDestroyed;

    protected void onCreate(Bundle savedState) {}

    protected void onStart() {}

    protected void onResume() {}

    protected void onPause() {}

    protected void onStop() {}

    protected void onSaveInstanceState(Bundle state) {}

    protected void onDestroy() {}

    /** The views stand one under another. */
    public void setContentView(View... views) {
        mDecor.removeAllViews();
        for (View view : views)
            mDecor.addView(view);
    }

    public void finish() {
        Binder.send("finish");
    }

    /** False when it is destroyed only to be made again. */
    public boolean isFinishing() {
        return mFinished;
    }

    public boolean isDestroyed() {
        return mDestroyed;
    }
}
