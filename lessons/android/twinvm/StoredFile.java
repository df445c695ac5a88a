package twinvm;

import android.os.Binder;

/** A file in the device's modelled storage. Only its pages are followed, not what they hold. */
public final class StoredFile {
    private final String mName;
    private final int mSize;

    /** Apps that give the same name share the file, whose size is the first that was given. */
    public StoredFile(String name, int size) {
        mName = name;
        mSize = size;
    }

    /** read(): from storage to the page cache, and from there to a buffer in the heap. */
    public byte[] read() {
        call("read");
        return Pixels.painted(mSize, 1);
    }

    /** mmap(), and a look at every page: the page cache's own pages become the process's. */
    public void map() {
        call("map");
    }

    /** Writes to every page of a MAP_SHARED mapping. They must go back to storage. */
    public void writeShared() {
        call("write-shared");
    }

    /** Writes to every page of a MAP_PRIVATE mapping. Each is copied, and the file is unchanged. */
    public void writePrivate() {
        call("write-private");
    }

    /** msync() */
    public void sync() {
        call("sync");
    }

    private void call(String verb) {
        Binder.send(verb + " " + mSize + " " + mName);
    }
}
