public class Shelf {
    static byte[][] books;

    public static void main(String[] args) {
        books = new byte[Integer.parseInt(args[0])][];
        for (int i = 0; i < books.length; i++) books[i] = new byte[240];
        for (int i = 0; i < books.length; i += 2) books[i] = null;
        System.gc();
        try {
            byte[] atlas = new byte[Integer.parseInt(args[1])];
            System.out.println("fits");
        } catch (OutOfMemoryError full) {
            System.out.println("no room");
        }
    }
}
