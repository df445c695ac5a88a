package jdk.internal.twinvm.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** An open file, as java.nio.file.Files wants it. */
final class FolderChannel implements SeekableByteChannel {
    private final boolean readable;
    private final boolean writable;
    private OpenFile file;

    FolderChannel(OpenFile file, boolean readable, boolean writable) {
        this.file = file;
        this.readable = readable;
        this.writable = writable;
    }

    private OpenFile file() throws IOException {
        if (file == null)
            throw new ClosedChannelException();
        return file;
    }

    private OpenFile writableFile() throws IOException {
        if (!writable)
            throw new NonWritableChannelException();
        return file();
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (!readable)
            throw new NonReadableChannelException();
        int count = file().read(into.array(), into.arrayOffset() + into.position(), into.remaining());
        into.position(into.position() + Math.max(count, 0));
        return count;
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        byte[] bytes = new byte[from.remaining()];
        from.get(bytes);
        writableFile().write(bytes, 0, bytes.length);
        return bytes.length;
    }

    @Override
    public long position() throws IOException {
        return file().position();
    }

    @Override
    public SeekableByteChannel position(long position) throws IOException {
        if (position < 0)
            throw new IllegalArgumentException();
        file().seek(position);
        return this;
    }

    @Override
    public long size() throws IOException {
        return file().size();
    }

    @Override
    public SeekableByteChannel truncate(long size) throws IOException {
        if (size < 0)
            throw new IllegalArgumentException("Negative size");
        writableFile().resize(Math.min(size, size()));
        return this;
    }

    @Override
    public boolean isOpen() {
        return file != null;
    }

    @Override
    public void close() {
        file = null;
    }
}
