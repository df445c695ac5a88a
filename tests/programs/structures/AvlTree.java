// A generic AVL tree with an in-order iterator.
import java.util.*;

public class AvlTree<K extends Comparable<? super K>> implements Iterable<K> {
    private class Node {
        K key; Node left, right; int height = 1;
        Node(K key) { this.key = key; }
    }

    private Node root;

    private int height(Node n) { return n == null ? 0 : n.height; }
    private Node fix(Node n) { n.height = 1 + Math.max(height(n.left), height(n.right)); return n; }
    private Node right(Node n) { Node l = n.left; n.left = l.right; l.right = fix(n); return fix(l); }
    private Node left(Node n) { Node r = n.right; n.right = r.left; r.left = fix(n); return fix(r); }

    private Node add(Node n, K key) {
        if (n == null) return new Node(key);
        int order = key.compareTo(n.key);
        if (order < 0) n.left = add(n.left, key);
        else if (order > 0) n.right = add(n.right, key);
        int lean = height(n.left) - height(n.right);
        if (lean > 1 && key.compareTo(n.left.key) > 0) n.left = left(n.left);
        if (lean < -1 && key.compareTo(n.right.key) < 0) n.right = right(n.right);
        return lean > 1 ? right(n) : lean < -1 ? left(n) : fix(n);
    }

    public Iterator<K> iterator() {
        return new Iterator<K>() {
            final Stack<Node> path = new Stack<>();
            { descend(root); }
            void descend(Node n) { for (; n != null; n = n.left) path.push(n); }
            public boolean hasNext() { return !path.isEmpty(); }
            public K next() { Node n = path.pop(); descend(n.right); return n.key; }
        };
    }

    public static void main(String[] args) {
        AvlTree<String> words = new AvlTree<>();
        for (String word : "the quick brown fox jumps over the lazy dog".split(" ")) words.root = words.add(words.root, word);
        System.out.println(String.join(" < ", words));
        AvlTree<Integer> numbers = new AvlTree<>();
        new Random(1).ints(5000, 0, 100000).forEach(n -> numbers.root = numbers.add(numbers.root, n));
        long sum = 0;
        for (int n : numbers) sum += n;
        System.out.println(numbers.root.height + " " + numbers.root.key + " " + sum);
        try {
            new AvlTree<Double>().iterator().next();
        } catch (EmptyStackException e) {
            System.out.println(e);
        }
    }
}
