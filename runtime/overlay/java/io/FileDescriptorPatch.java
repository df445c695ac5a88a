package java.io;

import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Replace;
import jdk.internal.twinvm.Shipped;
import jdk.internal.twinvm.files.OpenFile;

@Patch
final class FileDescriptorPatch {
    private static final int CLOSED = -1;
    private static final int FIRST_FILE = 3;

    @Shipped private int fd;
    private OpenFile file;

    static void open(FileDescriptor descriptor, String path, OpenFile.Mode mode)
        throws FileNotFoundException {
        FileDescriptorPatch self = (FileDescriptorPatch) (Object) descriptor;
        self.file = OpenFile.open(path, mode);
        self.fd = FIRST_FILE;
    }

    static OpenFile file(FileDescriptor descriptor) throws IOException {
        FileDescriptorPatch self = (FileDescriptorPatch) (Object) descriptor;
        if (self.fd == CLOSED)
            throw new IOException("Stream Closed");
        if (self.file == null)
            self.file = OpenFile.standard(self.fd);
        return self.file;
    }

    @Replace
    void close0() {
        fd = CLOSED;
    }

    @Replace
    void sync() {}

    @Replace
    static long getHandle(int descriptor) {
        return -1;
    }

    @Replace
    static boolean getAppend(int descriptor) {
        return false;
    }
}
