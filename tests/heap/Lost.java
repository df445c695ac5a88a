// An old object comes to point to a young one, which only the write barrier can tell the collector.
public class Lost {
    Lost child;

    public static void main(String[] args) {
        Lost parent = new Lost();
        System.gc();
        parent.child = new Lost();
        for (int i = 0; i < 1000; i++)
            new Lost();
        System.out.println(parent.child != null);
    }
}
