package java.lang.reflect;

import java.lang.annotation.Annotation;
import jdk.internal.twinvm.Attributes;
import jdk.internal.twinvm.Members;
import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Replace;
import jdk.internal.twinvm.Shipped;

@Patch
public final class MethodPatch {
    @Shipped public int slot;
    @Shipped private Class<?> clazz;
    @Shipped private byte[] parameterAnnotations;
    @Shipped private byte[] annotationDefault;

    @Shipped
    public MethodPatch(Class<?> owner, String name, Class<?>[] parameters, Class<?> result,
                       Class<?>[] exceptions, int modifiers, int slot, String signature,
                       byte[] annotations, byte[] parameterAnnotations, byte[] defaultValue) {}

    private byte[] attribute(String name) {
        return Attributes.of(clazz).get(Members.key(slot), name);
    }

    @Replace
    byte[] getAnnotationBytes() {
        return attribute(Attributes.ANNOTATIONS);
    }

    @Shipped("getParameterAnnotations")
    private native Annotation[][] parseParameterAnnotations();

    @Replace
    Annotation[][] getParameterAnnotations() {
        parameterAnnotations = attribute(Attributes.PARAMETER_ANNOTATIONS);
        return parseParameterAnnotations();
    }

    @Shipped("getDefaultValue")
    private native Object parseDefaultValue();

    @Replace
    Object getDefaultValue() {
        annotationDefault = attribute(Attributes.DEFAULT);
        return parseDefaultValue();
    }
}
