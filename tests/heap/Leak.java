import java.util.*;

// Every screen registers a listener, and none removes it. With an argument, it goes on for that
// many screens.
public class Leak {
    static final List<Runnable> listeners = new ArrayList<>();

    static class Screen {
        final int[] pixels = new int[100];

        void open() {
            listeners.add(new Runnable() {
                public void run() {
                    pixels[0]++;
                }
            });
        }
    }

    public static void main(String[] args) {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 50;
        for (int i = 0; i < count; i++) {
            new Screen().open();
            long[] scratch = new long[3];
        }
        System.out.println(listeners.size());
    }
}
