package leaks.library;

import android.content.Context;

/** Someone else's library. Nothing in its interface says that it keeps what it is given. */
final class Analytics {
    private static Context[] sessions = {};

    private Analytics() {}

    static void startSession(Context context) {
        sessions = java.util.Arrays.copyOf(sessions, sessions.length + 1);
        sessions[sessions.length - 1] = context;
    }
}
