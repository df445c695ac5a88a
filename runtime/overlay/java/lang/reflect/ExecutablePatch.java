package java.lang.reflect;

import java.lang.annotation.Annotation;
import java.util.Map;
import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Replace;
import jdk.internal.twinvm.Vm;

@Patch
final class ExecutablePatch {
    /** Parameters are named arg0, arg1 and so on, as when javac is not given -parameters. */
    @Replace
    Parameter[] getParameters0() {
        return null;
    }

    @Replace
    Map<Class<? extends Annotation>, Annotation> declaredAnnotations() {
        throw Vm.unsupported("reading annotations");
    }

    @Replace
    Annotation[][] sharedGetParameterAnnotations(Class<?>[] types, byte[] annotations) {
        throw Vm.unsupported("reading annotations");
    }
}
