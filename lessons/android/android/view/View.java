package android.view;

import android.content.Context;
import twinvm.Pixels;

/** A part of the screen. Every View holds the Context that it was made with. */
public class View {
    public interface OnClickListener {
        void onClick(View view);
    }

    private final Context mContext;
    private OnClickListener mOnClickListener;
    private byte[] mBackground;
    private float mRotation;

    public View(Context context) {
        mContext = context;
    }

    public final Context getContext() {
        return mContext;
    }

    /** Gives it a picture of that size, in the heap. */
    public void setBackgroundBytes(int size) {
        mBackground = Pixels.painted(size, 1);
    }

    public void setRotation(float degrees) {
        mRotation = degrees;
    }

    public void setOnClickListener(OnClickListener listener) {
        mOnClickListener = listener;
    }

    public void performClick() {
        if (mOnClickListener != null)
            mOnClickListener.onClick(this);
    }
}
