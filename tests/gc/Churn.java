// Builds and drops lists from two threads, with a long-lived table that points to new objects, an
// array big enough for a large-object space, a cycle and a clone.
public class Churn {
    static class Node implements Cloneable {
        int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }

        Node copy() {
            try {
                return (Node) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static long work(int rounds) {
        Node[] table = new Node[8];
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            Node list = null;
            for (int i = 0; i < 6; i++) list = new Node(round + i, list);
            Node ring = new Node(0, null);
            ring.next = ring;
            table[round % 8] = list.copy();
            table = table.clone();
            if (round % 50 == 0) sum += new byte[13000].length;
            for (Node node = table[(round + 3) % 8]; node != null; node = node.next) sum += node.value;
            sum += ("k" + round % 5).intern().length();
        }
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        int rounds = Integer.parseInt(args[0]);
        long[] other = new long[1];
        Thread thread = new Thread(() -> other[0] = work(rounds));
        thread.start();
        long sum = work(rounds);
        thread.join();
        System.gc();
        System.out.println(sum + other[0]);
    }
}
