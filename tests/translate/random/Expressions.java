import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes random expressions. Most have side effects, and a few throw. */
final class Expressions {
    record Local(String name, Kind kind, boolean isWritable) {}

    record Signature(String name, Kind result, List<Kind> parameters) {}

    // The edges of Dalvik's short forms, and of the types.
    private static final String[] INTS = {"0", "0", "1", "1", "-1", "2", "7", "8", "-8", "-9", "31",
        "32", "127", "128", "-128", "-129", "32767", "32768", "-32768", "-32769", "65536",
        "0x7fff0000", "Integer.MAX_VALUE", "Integer.MIN_VALUE"};
    private static final String[] LONGS = {"0L", "1L", "-1L", "63L", "32768L", "-32768L",
        "0x80000000L", "-0x80000000L", "0x1234000000000000L", "Long.MAX_VALUE", "Long.MIN_VALUE"};
    private static final String[] REALS = {"0.0", "-0.0", "1.0", "2.0", "-2.5", "0.1", "1e10",
        "1e-40", "1e300", "Double.NaN", "Double.NEGATIVE_INFINITY"};

    final List<Local> locals = new ArrayList<>();
    final List<Signature> methods = new ArrayList<>();
    private final Random random;

    Expressions(Random random) {
        this.random = random;
    }

    boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    Kind anyKind() {
        return oneIn(4) ? Kind.INT : Kind.values()[random.nextInt(Kind.values().length)];
    }

    private Kind numberKind() {
        Kind kind = anyKind();
        return kind.isNumber() ? kind : numberKind();
    }

    String constant(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> pick("true", "false");
            case LONG -> cast(kind, oneIn(5) ? random.nextLong() + "L" : pick(LONGS));
            case FLOAT, DOUBLE -> cast(kind, pick(REALS));
            case NODE -> oneIn(30) ? "((Node) null)" : "new Node(" + pick(INTS) + ")";
            case OBJECT -> cast(kind, oneIn(4) ? "null" : constant(oneIn(4) ? Kind.INT : Kind.NODE));
            case STRING -> pick("\"\"", "\"Aa\"", "\"BB\"", "\"\\0\\ud800\"");
            case INTS -> "new int[] {" + list(4 + random.nextInt(3), Kind.INT, 0) + "}";
            default -> cast(kind, oneIn(6) ? "" + random.nextInt() : pick(INTS));
        };
    }

    /** With a depth of 0, these are constants. */
    String list(int count, Kind kind, int depth) {
        return Stream.generate(() -> depth == 0 ? constant(kind) : of(kind, depth - 1))
            .limit(count).collect(Collectors.joining(", "));
    }

    private static String cast(Kind kind, String operand) {
        return "((" + kind.source + ") (" + operand + "))";
    }

    private String local(Kind kind, boolean forWriting) {
        List<Local> fitting = locals.stream()
            .filter(local -> local.kind == kind && (local.isWritable || !forWriting)).toList();
        return fitting.isEmpty() ? kind.field() : fitting.get(random.nextInt(fitting.size())).name;
    }

    private String index(int depth) {
        return "[" + of(Kind.INT, depth) + (oneIn(25) ? " & 7]" : " & 3]");
    }

    /** Something that can be assigned to. */
    String place(Kind kind, int depth) {
        return switch (random.nextInt(depth > 0 ? 9 : 6)) {
            case 0 -> kind.field();
            case 6 -> of(Kind.NODE, depth - 1) + "." + kind.field();
            case 7, 8 -> (kind == Kind.INT ? "(" + of(Kind.INTS, depth - 1) + ")" : kind.array())
                + index(depth - 1);
            default -> local(kind, true);
        };
    }

    /** An assignment, an increment or the like, which can also stand as a statement. */
    String change(Kind kind, int depth) {
        String place = place(kind, depth);
        if (kind.isNumber() && oneIn(4))
            return oneIn(2) ? place + pick("++", "--") : pick("++", "--") + place;
        if (kind.isPrimitive() && oneIn(3))
            return place + " " + operator(kind) + "= " + of(kind, depth);
        return place + " = " + of(kind, depth);
    }

    private String operator(Kind kind) {
        if (kind == Kind.BOOLEAN)
            return pick("&", "|", "^");
        if (!kind.isIntegral())
            return pick("+", "-", "*", "/", "%");
        return oneIn(12) ? pick("/", "%") : pick("+", "-", "*", "&", "|", "^", "<<", ">>", ">>>");
    }

    String call(Signature method, int depth) {
        return method.name + method.parameters.stream().map(kind -> of(kind, depth))
            .collect(Collectors.joining(", ", "(", ")"));
    }

    private String anyCall(Kind kind, int depth) {
        List<Signature> fitting = methods.stream().filter(method -> method.result == kind).toList();
        return fitting.isEmpty() ? operation(kind, depth)
                                 : call(fitting.get(random.nextInt(fitting.size())), depth / 2);
    }

    private String test(int depth) {
        Kind kind = oneIn(3) ? anyKind() : numberKind();
        String relation = kind.isNumber() ? pick("==", "!=", "<", "<=", ">", ">=") : pick("==", "!=");
        return switch (random.nextInt(8)) {
            case 0, 1 -> of(Kind.BOOLEAN, depth) + pick(" && ", " || ") + of(Kind.BOOLEAN, depth);
            case 2 -> "!" + of(Kind.BOOLEAN, depth);
            case 3 -> of(Kind.OBJECT, depth) + pick(" instanceof Node", " == null", " != null");
            default -> of(kind, depth) + " " + relation + " " + of(kind, depth);
        };
    }

    private String arithmetic(Kind kind, int depth) {
        if (kind == Kind.INT && oneIn(12))
            return oneIn(2) ? "(" + of(Kind.INTS, depth) + ").length"
                            : "((Weighed) " + of(Kind.NODE, depth) + ").weight()";
        return switch (random.nextInt(8)) {
            case 0 -> of(numberKind(), depth);
            case 1 -> (kind.isIntegral() ? pick("-", "~") : "-") + of(kind, depth);
            case 2 -> of(kind, depth) + pick(" / ", " % ") + "(" + of(Kind.INT, depth) + " | 1)";
            default -> of(kind, depth) + " " + operator(kind) + " " + of(kind, depth);
        };
    }

    private String operation(Kind kind, int depth) {
        return cast(kind, switch (kind) {
            case BOOLEAN -> test(depth);
            case NODE -> oneIn(8) ? of(Kind.OBJECT, depth) : "new Node(" + of(Kind.INT, depth) + ")";
            case OBJECT -> of(oneIn(4) ? anyKind() : Kind.NODE, depth);
            case STRING -> oneIn(2) ? "\"s\" + " + of(Kind.LONG, depth)
                : "new StringBuilder().append(" + of(Kind.INT, depth) + ").append("
                    + of(Kind.BOOLEAN, depth) + ").toString()";
            case INTS -> oneIn(2) ? "new int[] {" + list(4, Kind.INT, depth) + "}"
                : "(new int[2][" + of(Kind.INT, depth) + " & 3 | 4])[1]";
            default -> arithmetic(kind, depth);
        });
    }

    // A loop or a try inside an expression runs with operands waiting on the stack.
    private String switchExpression(Kind kind, int depth) {
        String turns = "n" + random.nextInt(Integer.MAX_VALUE);
        return cast(kind, "switch (" + of(Kind.INT, depth) + " & 3) { case 0 -> " + of(kind, depth)
            + "; case 1 -> { for (int " + turns + " = 0; " + turns + " < 2; " + turns + "++) "
            + change(anyKind(), 0) + "; yield " + cast(kind, of(kind, depth)) + "; } default -> "
            + of(kind, depth) + "; }");
    }

    String of(Kind kind, int depth) {
        if (depth <= 0)
            return oneIn(3) ? constant(kind) : local(kind, false);
        return switch (random.nextInt(14)) {
            case 0, 1 -> of(kind, 0);
            case 2 -> place(kind, depth);
            case 3, 4 -> "(" + change(kind, depth - 1) + ")";
            case 5, 6 -> "(" + of(Kind.BOOLEAN, depth - 1) + " ? " + of(kind, depth - 1) + " : "
                + of(kind, depth - 1) + ")";
            case 7 -> oneIn(4) ? switchExpression(kind, depth - 1) : anyCall(kind, depth - 1);
            default -> operation(kind, depth - 1);
        };
    }
}
