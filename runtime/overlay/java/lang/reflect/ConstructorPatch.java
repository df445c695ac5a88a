package java.lang.reflect;

import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Shipped;

@Patch
public final class ConstructorPatch {
    @Shipped public int slot;

    @Shipped
    public ConstructorPatch(Class<?> owner, Class<?>[] parameters, Class<?>[] exceptions,
                            int modifiers, int slot, String signature, byte[] annotations,
                            byte[] parameterAnnotations) {}

    @Shipped
    public native void setConstructorAccessor(jdk.internal.reflect.ConstructorAccessor accessor);
}
