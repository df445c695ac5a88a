package android.os;

import java.io.IOException;
import java.io.PrintStream;

/**
 * A process's line to the system: calls come in on standard input and go out on standard error, a
 * line each. So all that a process does follows from its input, and can be replayed.
 */
public final class Binder {
    private static final PrintStream OUT = System.err;

    private Binder() {}

    public static void send(String call) {
        OUT.println(call.replace('\n', ' '));
    }

    /** The whole process sleeps here until the system calls. Null when there is no system. */
    public static String receive() throws IOException {
        StringBuilder call = new StringBuilder();
        for (int next = System.in.read(); next != '\n'; next = System.in.read()) {
            if (next < 0)
                return null;
            call.append((char) next);
        }
        return call.toString();
    }
}
