// A trie for completion, and anagram groups, reported through a PrintWriter.
import java.io.PrintWriter;
import java.util.*;
import java.util.stream.*;

public class TrieSpelling {
    final NavigableMap<Character, TrieSpelling> children = new TreeMap<>();
    boolean isWord;

    Stream<String> words(String prefix) {
        return Stream.concat(isWord ? Stream.of(prefix) : Stream.empty(),
            children.entrySet().stream().flatMap(e -> e.getValue().words(prefix + e.getKey())));
    }

    TrieSpelling reach(String prefix) {
        TrieSpelling at = this;
        for (char c : prefix.toCharArray()) at = at.children.computeIfAbsent(c, unused -> new TrieSpelling());
        return at;
    }

    public static void main(String[] args) {
        String dictionary = """
            stop post pots spot stone notes
            onset star rats store storm art tar
            """;
        TrieSpelling root = new TrieSpelling();
        dictionary.lines().flatMap(line -> Arrays.stream(line.split(" "))).forEach(word -> root.reach(word).isWord = true);
        try (PrintWriter out = new PrintWriter(System.out)) {
            for (String prefix : new String[] {"sto", "p", "z"}) out.printf("%-4s%s%n", prefix, root.reach(prefix).words(prefix).toList());
            root.words("").collect(Collectors.groupingBy(w -> { char[] c = w.toCharArray(); Arrays.sort(c); return new String(c); }))
                .forEach((letters, group) -> out.println(letters + "=" + group));
            out.println(root.words("").collect(Collectors.partitioningBy(w -> w.length() > 4, Collectors.averagingInt(String::length))));
        }
        System.out.println("never seen: the writer closed System.out");
    }
}
