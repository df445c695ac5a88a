import java.lang.ref.WeakReference;
import java.util.*;

// A little of everything that the Heap view draws.
public class Pictures {
    static Map<String, Node> index = new HashMap<>();

    static class Node {
        int value;
        Node next;

        Node(int value) {
            this.value = value;
        }
    }

    static void cycle() {
        Node a = new Node(5), b = new Node(6);
        a.next = b;
        b.next = a;
    }

    public static void main(String[] args) {
        Node head = new Node(1);
        Node alias = head;
        head.next = new Node(2);
        cycle();
        String name = "Ada";
        List<Integer> sizes = new ArrayList<>(List.of(7, 1000));
        index.put("k7", head.next);
        int[] squares = {0, 1, 4};
        WeakReference<Node> weak = new WeakReference<>(new Node(9));
        System.gc();
        byte[] large = new byte[20000];
        Node[] table = new Node[8];
        for (int i = 0; i < 2000; i++) {
            Node node = new Node(i);
            if (i % 7 == 0)
                table[i % 8] = node;
        }
        System.out.println(table[0].value + name + large.length);
    }
}
