package android.content;

/** Names a component to start, or something that has happened. */
public final class Intent {
    private String mAction;
    private Class<?> mComponent;

    public Intent(String action) {
        mAction = action;
    }

    public Intent(Context context, Class<?> component) {
        mComponent = component;
    }

    public String getAction() {
        return mAction;
    }

    public Class<?> getComponent() {
        return mComponent;
    }
}
