package java.lang;

import jdk.internal.twinvm.Backtrace;
import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Replace;
import jdk.internal.twinvm.Shipped;

@Patch
final class ThrowablePatch {
    @Shipped private static StackTraceElement[] UNASSIGNED_STACK;
    @Shipped private Object backtrace;
    @Shipped private StackTraceElement[] stackTrace;

    @Replace
    Throwable fillInStackTrace(int unused) {
        Throwable self = (Throwable) (Object) this;
        backtrace = Backtrace.capture(self);
        return self;
    }

    @Replace
    synchronized StackTraceElement[] getOurStackTrace() {
        if (backtrace != null && (stackTrace == null || stackTrace == UNASSIGNED_STACK))
            stackTrace = Backtrace.elements((int[]) backtrace);
        return stackTrace == null ? UNASSIGNED_STACK : stackTrace;
    }
}
