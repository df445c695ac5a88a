// System.arraycopy and clone check all that HotSpot does, in its words; so do buffers and streams.
import java.io.*;
import java.nio.*;
import java.util.*;

public class Copying {
    static class Node implements Serializable {
        static int made;
        String name; transient int secret = 7; Object next; double[] weights = {0.5, -1};
        Node(String name, Object next) { this.name = name; this.next = next; made++; }
    }

    static void copy(Object from, int start, Object to, int at, int count) {
        try {
            System.arraycopy(from, start, to, at, count);
            System.out.println(Arrays.deepToString(new Object[] {to}));
        } catch (RuntimeException e) {
            System.out.println(e + " in " + e.getStackTrace()[0].getMethodName());
        }
    }

    public static void main(String[] args) throws Exception {
        int[] ints = {1, 2, 3, 4};
        String[] strings = new String[3];
        copy(ints, 0, ints, 1, 3);
        copy(ints, 4, ints, 0, 0);
        copy(null, 0, ints, 0, 0);
        copy("text", 0, ints, 0, 0);
        copy(ints, 0, "text", 0, 0);
        copy(ints, 0, new long[4], 0, 1);
        copy(strings, 0, ints, 0, 1);
        copy(ints, -1, ints, 0, 1);
        copy(strings, 0, strings, -1, 1);
        copy(ints, 0, ints, 0, -1);
        copy(ints, 2, ints, 0, 3);
        copy(ints, 0, ints, Integer.MAX_VALUE, 2);
        copy(new Integer[] {1}, 0, strings, 0, 1);
        copy(new Object[] {"a", 2, "c"}, 0, strings, 0, 3);
        System.out.println(Arrays.toString(strings));
        try {
            System.out.println(new int[2][-ints.length].length);
        } catch (NegativeArraySizeException e) {
            System.out.println(e + " in " + e.getStackTrace()[0].getMethodName());
        }

        ByteBuffer buffer = ByteBuffer.allocate(16).putInt(0x01020304).putDouble(2.5).flip();
        int[] words = new int[3];
        buffer.asIntBuffer().get(words);
        System.out.println(Arrays.toString(words) + " " + buffer.order(ByteOrder.LITTLE_ENDIAN).getShort(1));

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new Node("a", new Node("b", new TreeMap<>(Map.of(1, List.of(Thread.State.NEW))))));
        }
        Node back = (Node) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        System.out.println(back.name + back.secret + back.weights[1] + ((Node) back.next).next + Node.made + " " + Arrays.hashCode(bytes.toByteArray()));

        for (char unit : "😀 \ud83d?\ude00 é".toCharArray()) System.out.print(unit);
        System.out.println(Long.MIN_VALUE);
        PrintStream original = System.out;
        bytes.reset();
        System.setOut(new PrintStream(bytes, true, "UTF-8"));
        System.out.println(42);
        System.setOut(original);
        System.setIn(new ByteArrayInputStream(bytes.toByteArray()));
        System.out.println(new Scanner(System.in).nextInt() + 1);
    }
}
