class Node {
    Node next;
    long value;
}

public class Ages {
    static Node kept;

    public static void main(String[] args) {
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            Node node = new Node();
            node.next = kept;
            kept = node;
        }
        for (int i = 0; i < 1500; i++) new Node();
        byte[] large = new byte[2000];
        System.out.println(large.length);
    }
}
