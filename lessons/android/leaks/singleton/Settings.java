package leaks.singleton;

import android.content.Context;

/** Keeps the Context of whoever asked for it first. */
final class Settings {
    private static Settings instance;
    private final Context context;

    private Settings(Context context) {
        this.context = context;
    }

    static Settings of(Context context) {
        if (instance == null)
            instance = new Settings(context);
        return instance;
    }
}
