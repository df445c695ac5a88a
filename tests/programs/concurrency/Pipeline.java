// Three stages joined by blocking queues, and ended by a poison pill.
import java.util.*;
import java.util.concurrent.*;
import java.util.function.UnaryOperator;

public class Pipeline {
    static void stage(BlockingQueue<String> in, BlockingQueue<String> out, UnaryOperator<String> work) {
        new Thread(() -> {
            try {
                for (String item; !(item = in.take()).isEmpty();) out.put(work.apply(item));
                out.put("");
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }).start();
    }

    public static void main(String[] args) throws InterruptedException {
        BlockingQueue<String> a = new ArrayBlockingQueue<>(2), b = new SynchronousQueue<>(), c = new LinkedTransferQueue<>(), d = new LinkedBlockingDeque<>();
        stage(a, b, String::toUpperCase);
        stage(b, c, s -> s + s.length());
        stage(c, d, s -> new StringBuffer(s).reverse().toString());
        for (String word : "one two three four five six seven".split(" ")) a.put(word);
        a.put("");
        for (String item; !(item = d.take()).isEmpty();) System.out.println(item);
        System.out.println(d.poll(5, TimeUnit.MILLISECONDS));
    }
}
