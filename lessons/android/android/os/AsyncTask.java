package android.os;

/** Works on another thread, and hands the result to the main one. Here each task has a thread. */
public abstract class AsyncTask<Params, Progress, Result> {
    private Thread mThread;
    private volatile boolean mCancelled;

    @SuppressWarnings("unchecked")
    protected abstract Result doInBackground(Params... params);

    protected void onPostExecute(Result result) {}

    @SafeVarargs
    @SuppressWarnings("varargs")
    public final AsyncTask<Params, Progress, Result> execute(Params... params) {
        mThread = new Thread(() -> finish(doInBackground(params)), "AsyncTask");
        mThread.start();
        return this;
    }

    private void finish(Result result) {
        if (!mCancelled)
            new Handler().post(() -> onPostExecute(result));
    }

    /** Only asks. The task goes on until doInBackground returns. */
    public final boolean cancel(boolean mayInterrupt) {
        mCancelled = true;
        if (mayInterrupt && mThread != null)
            mThread.interrupt();
        return true;
    }

    public final boolean isCancelled() {
        return mCancelled;
    }
}
