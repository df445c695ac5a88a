package dalvik.system;

/** What the framework asks of the VM's heap. */
public final class VMRuntime {
    private VMRuntime() {}

    /** Collects, and makes what is left the Zygote space. */
    public static native void preFork();

    /** ART compacts the heap of an app that nobody is looking at. */
    public static native void setBackground(boolean isBackground);

    /** Counts memory that objects hold outside the heap, so that it too can start a collection. */
    public static native void registerNative(int changeBytes);
}
