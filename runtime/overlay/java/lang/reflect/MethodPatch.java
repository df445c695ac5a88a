package java.lang.reflect;

import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Replace;
import jdk.internal.twinvm.Shipped;
import jdk.internal.twinvm.Vm;

@Patch
public final class MethodPatch {
    @Shipped public int slot;

    @Shipped
    public MethodPatch(Class<?> owner, String name, Class<?>[] parameters, Class<?> result,
                       Class<?>[] exceptions, int modifiers, int slot, String signature,
                       byte[] annotations, byte[] parameterAnnotations, byte[] defaultValue) {}

    @Replace
    Object getDefaultValue() {
        throw Vm.unsupported("reading annotations");
    }
}
