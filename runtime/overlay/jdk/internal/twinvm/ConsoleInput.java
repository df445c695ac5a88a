package jdk.internal.twinvm;

import java.io.IOException;
import java.io.InputStream;

/** Standard input. The host does the buffering. */
public final class ConsoleInput extends InputStream {
    private boolean closed;

    public ConsoleInput() {}

    @Override
    public int read() throws IOException {
        requireOpen();
        return readByte();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        requireOpen();
        return readBytes(bytes, offset, length);
    }

    @Override
    public int available() throws IOException {
        requireOpen();
        return waitingBytes();
    }

    @Override
    public void close() {
        closed = true;
    }

    private void requireOpen() throws IOException {
        if (closed)
            throw new IOException("Stream closed");
    }

    private static native int readByte();

    private static native int readBytes(byte[] bytes, int offset, int length);

    private static native int waitingBytes();
}
