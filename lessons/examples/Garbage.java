// Most objects die young, but one node in 50 is kept. Press ] to run to a
// collection, and 3 to see survivors age and move to the old generation.
public class Garbage {
    public static void main(String[] args) {
        Node kept = null;
        for (int i = 0; i < 2000; i++) {
            Node node = new Node(i);
            if (i % 50 == 0) {
                node.next = kept;
                kept = node;
            }
        }
        System.out.println(kept.value);
    }
}

class Node {
    int value;
    Node next;

    Node(int value) {
        this.value = value;
    }
}
