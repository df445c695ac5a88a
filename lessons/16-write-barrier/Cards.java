class Box {
    Box inside;
    int label;
}

public class Cards {
    static byte[] filler;
    static Box old;

    public static void main(String[] args) {
        filler = new byte[Integer.parseInt(args[0])];
        old = new Box();
        System.gc();
        old.label = 7;
        old.inside = new Box();
        for (int i = 0; i < 100; i++) new Box();
        System.out.println(old.inside.label);
    }
}
