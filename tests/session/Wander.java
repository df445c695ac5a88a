import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import java.util.stream.IntStream;

/** A little of everything that time travel must get through. */
public class Wander {
    static class Node {
        static int made = 100;
        Node next;
        int[] load = new int[40];

        Node(Node next) {
            this.next = next;
            made++;
        }
    }

    static int count;

    static int depth(int n) {
        return n == 0 ? 0 : 1 + depth(n - 1);
    }

    static void churn() {
        Node kept = null;
        for (int i = 0; i < 24; i++) {
            Node node = new Node(i % 8 == 0 ? kept : null);
            if (i % 8 == 0)
                kept = node;
            count++;
        }
    }

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("first " + in.readLine());
        Thread other = new Thread(Wander::churn);
        other.start();
        churn();
        other.join();
        // Long enough for checkpoints to be taken, and all inside the library.
        count += IntStream.range(0, 60_000).sum() & 1;
        try {
            count /= depth(3) - 3;
        } catch (ArithmeticException e) {
            System.err.println(e.getMessage());
        }
        List.of(1, 2).forEach(n -> count += n);
        System.gc();
        System.out.println("second " + in.readLine() + " " + count);
    }
}
