// Huffman coding with a PriorityQueue and a BitSet.
import java.util.*;

public class Huffman {
    record Tree(int weight, char letter, Tree zero, Tree one) {
        void codes(String prefix, Map<Character, String> into) {
            if (zero == null) into.put(letter, prefix);
            else { zero.codes(prefix + 0, into); one.codes(prefix + 1, into); }
        }
    }

    public static void main(String[] args) {
        String text = "she sells sea shells by the sea shore";
        Map<Character, Integer> counts = new HashMap<>();
        text.chars().forEach(c -> counts.merge((char) c, 1, Integer::sum));
        PriorityQueue<Tree> forest = new PriorityQueue<>(Comparator.comparingInt(Tree::weight).thenComparing(Tree::letter));
        counts.forEach((letter, count) -> forest.add(new Tree(count, letter, null, null)));
        while (forest.size() > 1) {
            Tree a = forest.poll(), b = forest.poll();
            forest.add(new Tree(a.weight + b.weight, a.letter, a, b));
        }
        Map<Character, String> codes = new TreeMap<>();
        forest.peek().codes("", codes);
        BitSet bits = new BitSet();
        int length = 0;
        for (char c : text.toCharArray())
            for (char bit : codes.get(c).toCharArray()) bits.set(length++, bit == '1');
        System.out.println(counts + "\n" + codes + "\n" + length + " bits: " + HexFormat.of().formatHex(bits.toByteArray()));
        Tree at = forest.peek();
        for (int i = 0; i < length; i++) {
            at = bits.get(i) ? at.one : at.zero;
            if (at.zero == null) { System.out.print(at.letter); at = forest.peek(); }
        }
        System.out.println();
    }
}
