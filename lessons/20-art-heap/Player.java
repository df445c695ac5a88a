public class Player {
    static byte[] sound, cover, title;
    static Object[] queue;

    static void play(int notes) {
        for (int i = 0; i < notes; i++) {
            byte[] note = new byte[1000];
            for (int at = 0; at < note.length; at += 2) note[at] = 1;
        }
    }

    public static void main(String[] args) {
        cover = new byte[6000];
        title = new byte[2000];
        sound = new byte[Integer.parseInt(args[0])];
        queue = new Object[4000];
        System.gc();
        cover = null;
        play(200);
        System.out.println(title.length);
    }
}
