class Drum {
    static void play() { System.out.println("one more time"); }
}

class Flute {
    static void play() { System.out.println("one more time"); }
}

class Harp {
    static void play() { System.out.println("one more time"); }
}

public class Band {
    static int players() {
        return 3;
    }

    static int beats(int bars) {
        int perBar = 4;
        int total = bars * perBar;
        return total;
    }

    public static void main(String[] args) {
        int total = beats(Integer.parseInt(args[0]));
        Drum.play();
        Flute.play();
        Harp.play();
        System.out.println(total * players());
    }
}
