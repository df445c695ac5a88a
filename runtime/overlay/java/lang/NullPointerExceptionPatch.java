package java.lang;

import jdk.internal.twinvm.Backtrace;
import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Replace;

@Patch
final class NullPointerExceptionPatch extends ThrowablePatch {
    @Replace
    String getExtendedNPEMessage() {
        return backtrace == null ? null : Backtrace.describeNull((int[]) backtrace);
    }
}
