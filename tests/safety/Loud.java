/** Puts a terminal's escape sequences, and what ends a cell or a line, wherever a program can. */
public class Loud {
    static final String NOISE = "\u001b[2J\u009b1m\u0007\r\nnot ok 9 |\"\u202e";

    static Object kept = new String[] {NOISE};

    static int QQQQQQQQ(String text) {
        int WWWWWWWW = text.length();
        return WWWWWWWW;
    }

    public static void main(String[] args) throws InterruptedException {
        QQQQQQQQ(NOISE);
        if (args.length == 0)
            return;
        Thread.currentThread().setName(NOISE);
        if (args[0].equals("print"))
            System.out.println(NOISE);
        else
            Thread.currentThread().join();
    }
}
