public class Chain {
    static Chain head;
    Chain next;
    long size;
    double[] parts = {0.5, 1.5};

    public static void main(String[] args) {
        for (int i = 1; i <= 3; i++) {
            Chain link = new Chain();
            link.size = -i;
            link.next = i == 2 ? null : head;
            head = link;
        }
        System.gc();
        head = null;
    }
}
