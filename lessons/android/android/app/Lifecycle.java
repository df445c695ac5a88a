package android.app;

import android.os.Binder;
import android.os.Bundle;
import android.os.Handler;
import android.view.ViewGroup;
import dalvik.system.VMRuntime;
import twinvm.LeakWatcher;

/** Takes this process's Activity through its states, as the system asks. */
final class Lifecycle {
    private static final int WINDOW_BYTES = 256 * 1024, BACKGROUND_DELAY_MILLIS = 5000;

    private final Handler mHandler = new Handler();
    private Activity mActivity;

    void create(String className, Bundle savedState) {
        mActivity = (Activity) ActivityThread.instantiate(className);
        mActivity.mDecor = new ViewGroup(mActivity);
        mActivity.mDecor.setBackgroundBytes(WINDOW_BYTES);
        mActivity.onCreate(savedState);
        resume();
    }

    void resume() {
        mHandler.removeCallbacksAndMessages(null);
        VMRuntime.setBackground(false);
        if (!mActivity.mStarted)
            mActivity.onStart();
        mActivity.mStarted = mActivity.mResumed = true;
        mActivity.onResume();
        showButtons();
    }

    void pause() {
        if (mActivity.mResumed)
            mActivity.onPause();
        mActivity.mResumed = false;
    }

    void stop() {
        pause();
        if (!mActivity.mStarted)
            return;
        mActivity.mStarted = false;
        mActivity.onStop();
        mHandler.postDelayed(() -> VMRuntime.setBackground(true), BACKGROUND_DELAY_MILLIS);
    }

    void finish() {
        mActivity.mFinished = true;
        destroy();
    }

    void rotate() {
        String className = mActivity.getClass().getName();
        Bundle state = new Bundle();
        pause();
        mActivity.onSaveInstanceState(state);
        destroy();
        create(className, state);
    }

    void tap(String label) {
        if (!mActivity.mDecor.click(label))
            System.out.println("there is no button \"" + label + "\"");
        showButtons();
    }

    private void destroy() {
        stop();
        mActivity.mDestroyed = true;
        mActivity.onDestroy();
        LeakWatcher.watch(mActivity, "Activity.mDestroyed is true");
        mActivity = null;
    }

    private void showButtons() {
        Binder.send("buttons " + mActivity.mDecor.labels());
    }
}
