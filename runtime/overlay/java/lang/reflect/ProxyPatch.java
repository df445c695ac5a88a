package java.lang.reflect;

import java.util.Objects;
import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Replace;
import jdk.internal.twinvm.Vm;

@Patch(initialiser = false)
final class ProxyPatch {
    @Replace
    static Constructor<?> getProxyConstructor(Class<?> caller, ClassLoader loader,
                                              Class<?>[] interfaces) {
        throw Vm.unsupported("java.lang.reflect.Proxy");
    }

    @Replace
    static boolean isProxyClass(Class<?> type) {
        Objects.requireNonNull(type);
        return false;
    }
}
