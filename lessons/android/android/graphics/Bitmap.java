package android.graphics;

import twinvm.NativeMemory;
import twinvm.Pixels;
import twinvm.Zygote;

/** From Android 3.0 to 7.1 its pixels lie in the Java heap. Before and since, they are native. */
public final class Bitmap {
    private final int mByteCount;
    private byte[] mBuffer;
    private NativeMemory mNativePixels;

    private Bitmap(int byteCount) {
        mByteCount = byteCount;
        if (Zygote.hasNativeBitmaps())
            mNativePixels = new NativeMemory(byteCount);
        else
            mBuffer = Pixels.painted(byteCount, 1);
    }

    public static Bitmap createBitmap(int width, int height) {
        return new Bitmap(Math.multiplyExact(Math.multiplyExact(width, height), 4));
    }

    public int getByteCount() {
        return mByteCount;
    }

    /** Frees native pixels now. Those in the heap wait for a collection. */
    public void recycle() {
        mBuffer = null;
        if (mNativePixels != null)
            mNativePixels.free();
    }
}
