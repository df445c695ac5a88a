import java.util.ArrayList;
import java.util.List;

class Clock {
    static List<Runnable> listeners = new ArrayList<>();
}

class Screen {
    byte[] picture = new byte[1000];
    Runnable onTick = new Runnable() {
        public void run() { picture[0]++; }
    };

    void open() {
        Clock.listeners.add(onTick);
    }

    void close() {
    }
}

public class App {
    static int visits;

    static void visit() {
        Screen screen = new Screen();
        screen.open();
        screen.close();
        visits++;
    }

    public static void main(String[] args) {
        for (int i = Integer.parseInt(args[0]); i > 0; i--) visit();
        System.gc();
        byte[] poster = new byte[Integer.parseInt(args[1])];
        System.out.println("finished");
    }
}
