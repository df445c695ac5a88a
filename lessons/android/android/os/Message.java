package android.os;

public final class Message {
    public int what;
    public Object obj;

    long when;
    Handler target;
    Runnable callback;
    Message next;

    public static Message obtain() {
        return new Message();
    }
}
