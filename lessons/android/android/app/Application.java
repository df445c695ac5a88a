package android.app;

import android.content.Context;

/** The Context that lives as long as the process. */
public class Application extends Context {
    public void onCreate() {}
}
