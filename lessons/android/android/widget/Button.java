package android.widget;

import android.content.Context;
import android.view.View;

/** A scenario taps it by its label, which is ASCII. */
public class Button extends View {
    private final String mText;

    public Button(Context context, String text, OnClickListener listener) {
        super(context);
        mText = text;
        setOnClickListener(listener);
    }

    public String getText() {
        return mText;
    }
}
