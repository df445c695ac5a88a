package android.content;

public final class IntentFilter {
    private final String mAction;

    public IntentFilter(String action) {
        mAction = action;
    }

    public boolean hasAction(String action) {
        return mAction.equals(action);
    }
}
