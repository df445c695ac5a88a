package twinvm;

import android.os.Binder;
import dalvik.system.VMRuntime;

/** Pages outside the heap, held until they are freed or this object is finalized. */
public final class NativeMemory {
    private final boolean mIsRegistered;
    private int mSize;

    public NativeMemory(int size) {
        this(size, true);
    }

    /** Memory that is not registered is unknown to the collector, and never hurries it. */
    public NativeMemory(int size, boolean isRegistered) {
        if (size < 0)
            throw new IllegalArgumentException("a size of " + size);
        mIsRegistered = isRegistered;
        resize(size);
    }

    public void free() {
        resize(0);
    }

    private synchronized void resize(int size) {
        int change = size - mSize;
        mSize = size;
        if (change != 0)
            Binder.send("native " + change);
        if (mIsRegistered)
            VMRuntime.registerNative(change);
    }

    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
        free();
    }
}
