package java.security;

import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Vm;

@Patch(initialiser = false)
final class SecurityPatch {
    static {
        refuse();
    }

    private static void refuse() {
        throw Vm.unsupported("security providers (ciphers, keys and signatures)");
    }
}
