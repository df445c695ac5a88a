package java.io;

import jdk.internal.twinvm.Members;
import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Replace;

@Patch
final class ObjectStreamClassPatch {
    @Replace
    static void initNative() {}

    @Replace
    static boolean hasStaticInitializer(Class<?> type) {
        return Members.findMethod(type, "<clinit>", "()V") != 0;
    }
}
