package java.lang;

import java.util.Set;
import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Replace;
import jdk.internal.twinvm.Vm;

@Patch
final class StackWalkerPatch {
    @Replace
    static StackWalker getInstance() {
        throw Vm.unsupported("StackWalker: use Thread.currentThread().getStackTrace()");
    }

    @Replace
    static StackWalker getInstance(Set<StackWalker.Option> options) {
        return getInstance();
    }

    @Replace
    static StackWalker getInstance(Set<StackWalker.Option> options, int depth) {
        return getInstance();
    }
}
