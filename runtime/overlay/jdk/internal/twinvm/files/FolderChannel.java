package jdk.internal.twinvm.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import jdk.internal.twinvm.Vm;

/** An open file, as Scanner and java.nio.file.Files want it. Every buffer here has an array. */
public final class FolderChannel extends FileChannel {
    private final OpenFile file;
    private final boolean readable;
    private final boolean writable;
    /** The stream that this channel came from, or null. */
    private final Closeable stream;

    public FolderChannel(OpenFile file, boolean readable, boolean writable, Closeable stream) {
        this.file = file;
        this.readable = readable;
        this.writable = writable;
        this.stream = stream;
    }

    private OpenFile file() throws IOException {
        if (!isOpen() || file == null)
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
        int start = into.arrayOffset() + into.position();
        int count = file().read(into.array(), start, into.remaining());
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
    public FileChannel position(long position) throws IOException {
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
    public FileChannel truncate(long size) throws IOException {
        if (size < 0)
            throw new IllegalArgumentException("Negative size");
        writableFile().resize(Math.min(size, size()));
        return this;
    }

    @Override
    public void force(boolean withMetadata) {}

    @Override
    protected void implCloseChannel() throws IOException {
        if (stream != null)
            stream.close();
    }

    @Override
    public long read(ByteBuffer[] buffers, int offset, int length) {
        throw Vm.unsupported("FileChannel.read into several buffers");
    }

    @Override
    public long write(ByteBuffer[] buffers, int offset, int length) {
        throw Vm.unsupported("FileChannel.write from several buffers");
    }

    @Override
    public int read(ByteBuffer into, long position) {
        throw Vm.unsupported("FileChannel.read at a given position");
    }

    @Override
    public int write(ByteBuffer from, long position) {
        throw Vm.unsupported("FileChannel.write at a given position");
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target)
        throws IOException {
        byte[] bytes = new byte[(int) Math.max(Math.min(count, size() - position), 0)];
        if (!readable)
            throw new NonReadableChannelException();
        if (position < 0 || count < 0)
            throw new IllegalArgumentException();
        file().readAt(position, bytes, 0, bytes.length);
        return target.write(ByteBuffer.wrap(bytes));
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) {
        throw Vm.unsupported("FileChannel.transferFrom");
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) {
        throw Vm.unsupported("FileChannel.map");
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) {
        throw Vm.unsupported("locking files");
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) {
        return lock(position, size, shared);
    }
}
