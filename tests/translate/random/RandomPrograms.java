import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes random Java programs, one for each seed: RandomPrograms FOLDER FIRST_SEED COUNT.
 *
 * Each prints its name and a checksum of every value that it saw. Batch.java runs them all.
 */
public final class RandomPrograms {
    private static final String COMMON = """
            interface Weighed { int weight(); }
            static long sum;
            static int fuel;
            static void note(long value) { sum = sum * 1000003 + value; }
            static void note(boolean value) { note(value ? 1 : 2); }
            static void note(float value) { note(Float.floatToIntBits(value)); }
            static void note(double value) { note(Double.doubleToLongBits(value)); }
            static void note(Object value) {
                if (value instanceof Node node) note(node.intField);
                else if (value instanceof int[] array) for (int element : array) note(element);
                else if (value instanceof Throwable) note(value.getClass().getName());
                else note(value == null ? 0 : value.hashCode());
            }
        """;

    private final Random random;
    private final Expressions expressions;
    private final StringBuilder text = new StringBuilder();

    private RandomPrograms(long seed) {
        random = new Random(new Random(seed).nextLong());
        expressions = new Expressions(random);
    }

    private void addNode() {
        text.append("    static class Node implements Weighed {\n");
        for (Kind kind : Kind.values())
            text.append("        " + kind.source + " " + kind.field() + ";\n");
        text.append("""
                    Node(int id) { intField = id; nodeField = this; intsField = new int[4]; }
                    public int weight() { return intField++; }
                }
            """);
    }

    private void addFields() {
        for (Kind kind : Kind.values()) {
            text.append("    static %s %s = %s;\n".formatted(kind.source, kind.field(),
                                                             expressions.constant(kind)));
            text.append("    static %s[] %s = {%s};\n".formatted(kind.source, kind.array(),
                                                                 expressions.list(4, kind, 0)));
        }
    }

    private void addMethod(String name) {
        Kind result = expressions.anyKind();
        List<Kind> kinds = new ArrayList<>();
        List<String> parameters = new ArrayList<>();
        for (int i = random.nextInt(expressions.oneIn(3) ? 16 : 4); i > 0; i--) {
            Kind kind = expressions.anyKind();
            kinds.add(kind);
            parameters.add(kind.source + " p" + i);
            expressions.locals.add(new Expressions.Local("p" + i, kind, true));
        }
        text.append("    static %s%s %s(%s) {\n".formatted(expressions.oneIn(8) ? "synchronized " : "",
                                                           result.source, name,
                                                           String.join(", ", parameters)));
        text.append(new Statements(random, expressions, result).body()).append("    }\n");
        expressions.locals.clear();
        expressions.methods.add(new Expressions.Signature(name, result, kinds));
    }

    private void addMain(String name) {
        text.append("    public static void main(String[] args) {\n");
        text.append("        for (int round = 0; round < 4; round++) {\n");
        for (Expressions.Signature method : expressions.methods)
            text.append("            try { fuel = 8; note(" + expressions.call(method, 0)
                + "); } catch (RuntimeException e) { note(e); }\n");
        for (Kind kind : Kind.values())
            text.append("            note(%s); for (var each : %s) note(each);\n".formatted(
                kind.field(), kind.array()));
        text.append("        }\n        System.out.println(\"" + name + " \" + sum);\n    }\n");
    }

    private String program(String name) {
        text.append("public class " + name + " {\n").append(COMMON);
        addNode();
        addFields();
        for (int i = 0; i < 4; i++)
            addMethod("m" + i);
        addMain(name);
        return text.append("}\n").toString();
    }

    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        int first = Integer.parseInt(args[1]);
        StringBuilder calls = new StringBuilder();
        for (int seed = first; seed < first + Integer.parseInt(args[2]); seed++) {
            String name = "Random" + seed;
            Files.writeString(folder.resolve(name + ".java"), new RandomPrograms(seed).program(name));
            calls.append("        " + name + ".main(args);\n");
        }
        Files.writeString(folder.resolve("Batch.java"),
            "public class Batch {\n    public static void main(String[] args) {\n" + calls + "    }\n}\n");
    }
}
