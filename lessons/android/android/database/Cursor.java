package android.database;

import android.os.Binder;
import twinvm.NativeMemory;

/** Stands in for the result of a query: a small object, with a large window of native memory. */
public final class Cursor implements AutoCloseable {
    private static final int WINDOW_BYTES = 512 * 1024;

    private final NativeMemory mWindow = new NativeMemory(WINDOW_BYTES, false);
    private final String mOpenedAt = new Throwable().getStackTrace()[1].toString();
    private final int mCount;
    private int mPosition = -1;
    private boolean mClosed;

    public Cursor(int rowCount) {
        mCount = rowCount;
    }

    public boolean moveToNext() {
        return ++mPosition < mCount;
    }

    @Override
    public void close() {
        mClosed = true;
        mWindow.free();
    }

    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
        if (!mClosed)
            Binder.send("unclosed " + mOpenedAt);
    }
}
