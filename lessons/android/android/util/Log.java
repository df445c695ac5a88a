package android.util;

/** Writes to the device's log, as System.out does. */
public final class Log {
    private Log() {}

    public static void d(String tag, String message) {
        System.out.println(tag + ": " + message);
    }
}
