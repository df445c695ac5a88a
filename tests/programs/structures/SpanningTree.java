// Kruskal with union-find, and a topological sort.
import java.util.*;
import java.util.stream.*;

public class SpanningTree {
    record Edge(String from, String to, double miles) {}

    static Map<String, String> leader = new HashMap<>();

    static String find(String town) {
        String above = leader.getOrDefault(town, town);
        if (!above.equals(town)) leader.put(town, above = find(above));
        return above;
    }

    public static void main(String[] args) {
        List<Edge> edges = new ArrayList<>();
        try (Scanner in = new Scanner(System.in).useDelimiter("\\s*[,\\n]\\s*")) {
            while (in.hasNext()) edges.add(new Edge(in.next(), in.next(), in.nextDouble()));
        }
        List<Edge> tree = edges.stream().sorted(Comparator.comparingDouble(Edge::miles))
            .filter(e -> !find(e.from).equals(find(e.to)) && leader.put(find(e.from), find(e.to)) == null).toList();
        tree.forEach(System.out::println);
        System.out.println(tree.stream().mapToDouble(Edge::miles).summaryStatistics());
        Map<String, Long> entering = edges.stream().collect(Collectors.groupingBy(Edge::to, TreeMap::new, Collectors.counting()));
        Deque<String> ready = edges.stream().map(Edge::from).distinct().filter(t -> !entering.containsKey(t)).collect(Collectors.toCollection(ArrayDeque::new));
        StringJoiner order = new StringJoiner(" -> ", "[", "]");
        while (!ready.isEmpty()) {
            String town = ready.poll();
            order.add(town);
            for (Edge e : edges) if (e.from.equals(town) && entering.merge(e.to, -1L, Long::sum) == 0) ready.add(e.to);
        }
        System.out.println(order);
    }
}
