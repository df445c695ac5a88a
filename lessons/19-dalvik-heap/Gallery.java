public class Gallery {
    static byte[] preloaded;
    static byte[][] kept;

    static void scroll(int thumbnails) {
        for (int i = 0; i < thumbnails; i++) {
            byte[] thumbnail = new byte[8000];
            for (int at = 0; at < thumbnail.length; at += 8) thumbnail[at] = 1;
        }
    }

    public static void main(String[] args) {
        preloaded = new byte[100000];
        kept = new byte[Integer.parseInt(args[0])][];
        for (int i = 0; i < kept.length; i++) kept[i] = new byte[8000];
        preloaded = null;
        scroll(500);
        byte[] photo = new byte[3000000];
        System.gc();
        System.out.println(photo.length);
    }
}
