package android.view;

import android.content.Context;
import android.widget.Button;
import java.util.ArrayList;
import java.util.List;

public class ViewGroup extends View {
    private final List<View> mChildren = new ArrayList<>();

    public ViewGroup(Context context) {
        super(context);
    }

    public void addView(View child) {
        mChildren.add(child);
    }

    public void removeAllViews() {
        mChildren.clear();
    }

    /** Clicks the first button with that label, and says whether there was one. */
    public boolean click(String label) {
        for (Button button : buttons(new ArrayList<>())) {
            if (button.getText().equals(label)) {
                button.performClick();
                return true;
            }
        }
        return false;
    }

    /** Those of its buttons, each followed by a tab. */
    public String labels() {
        StringBuilder labels = new StringBuilder();
        for (Button button : buttons(new ArrayList<>()))
            labels.append(button.getText()).append('\t');
        return labels.toString();
    }

    private List<Button> buttons(List<Button> found) {
        for (View child : mChildren) {
            if (child instanceof Button button)
                found.add(button);
            else if (child instanceof ViewGroup group)
                group.buttons(found);
        }
        return found;
    }
}
