import java.util.Arrays;

// A long call of the library, and then at once an allocation that sets off a long collection.
public class Heavy {
    public static void main(String[] args) {
        Integer[] boxes = new Integer[150_000];
        Arrays.setAll(boxes, Integer::valueOf);
        byte[] zeros = new byte[300_000], others = new byte[300_000];
        zeros[200_000] = 1;
        long[] large = new long[Arrays.mismatch(zeros, others)];
        System.out.println(boxes.length + large.length);
    }
}
