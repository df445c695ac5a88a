import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes the body of one random method. Every loop is short, and every jump is under an `if`. */
final class Statements {
    private final Random random;
    private final Expressions expressions;
    private final Kind result;
    private final StringBuilder text = new StringBuilder();
    private final List<String> loops = new ArrayList<>();
    private int budget = 40;
    private int names;

    Statements(Random random, Expressions expressions, Kind result) {
        this.random = random;
        this.expressions = expressions;
        this.result = result;
    }

    /** Most frames fit in 16 registers, some need more, and a few need more than 256. */
    String body() {
        line("if (--fuel < 0) return " + expressions.of(result, 0) + ";");
        int count = expressions.oneIn(25) ? 260 : random.nextInt(expressions.oneIn(3) ? 25 : 5);
        while (count-- > 0)
            declare(1);
        for (int i = 2 + random.nextInt(8); i > 0; i--) {
            if (expressions.oneIn(2))
                tryStatement(3);
            else
                statement(3);
        }
        for (Expressions.Local local : expressions.locals)
            if (!expressions.oneIn(4))
                line("note(" + local.name() + ");");
        line("return " + expressions.of(result, 2) + ";");
        return text.toString();
    }

    private void line(String line) {
        text.append("        ").append(line).append('\n');
    }

    private String test() {
        return expressions.of(Kind.BOOLEAN, 2);
    }

    private void declare(int depth) {
        Kind kind = expressions.anyKind();
        String name = "v" + names++;
        line(kind.source + " " + name + " = " + expressions.of(kind, depth) + ";");
        expressions.locals.add(new Expressions.Local(name, kind, true));
    }

    private void block(String head, int depth) {
        int outer = expressions.locals.size();
        line(head + " {");
        for (int i = random.nextInt(4); i >= 0 && budget > 0; i--)
            statement(depth - 1);
        line("}");
        expressions.locals.subList(outer, expressions.locals.size()).clear();
    }

    private void loop(int depth) {
        String label = "loop" + names;
        String counter = "i" + names++;
        int turns = 1 + random.nextInt(4);
        int form = random.nextInt(4);
        if (form >= 2)
            line("int " + counter + " = 0;");
        String head = switch (form) {
            case 0 -> "for (int " + counter + " = 0; " + counter + " < " + turns + "; " + counter + "++)";
            case 1 -> "for (int " + counter + " : " + expressions.of(Kind.INTS, 1) + ")";
            case 2 -> "while (" + counter + "++ < " + turns + ")";
            default -> "do";
        };
        loops.add(label);
        expressions.locals.add(new Expressions.Local(counter, Kind.INT, false));
        block(label + ": " + head, depth);
        expressions.locals.remove(expressions.locals.size() - 1);
        loops.remove(label);
        if (form == 3)
            line("while (++" + counter + " < " + turns + " && " + test() + ");");
    }

    private void switchStatement(int depth) {
        int step = expressions.oneIn(2) ? 1 : 1000;
        boolean onText = expressions.oneIn(6);
        List<String> labels = new ArrayList<>();
        for (String text : List.of("Aa", "BB", "", "s0"))
            labels.add("case " + (onText ? '"' + text + '"' : (labels.size() - 1) * step) + ":");
        labels.add(random.nextInt(labels.size() + 1), "default:");
        labels.remove(random.nextInt(labels.size()));
        line("switch (" + (onText ? expressions.of(Kind.STRING, 1)
                                  : expressions.of(Kind.INT, 2) + " % 3 * " + step) + ") {");
        for (String label : labels) {
            block(label, depth);
            if (!expressions.oneIn(3))
                line("break;");
        }
        line("}");
    }

    private void catchClause(String type, int depth) {
        String name = "e" + names++;
        line("catch (" + type + " " + name + ") {");
        line("note(" + name + ");");
        block("", depth);
        line("}");
    }

    private void tryStatement(int depth) {
        boolean hasFinally = expressions.oneIn(3);
        block("try", depth);
        if (expressions.oneIn(3))
            catchClause(expressions.pick("ArithmeticException", "NullPointerException",
                                         "ClassCastException | IllegalStateException"), depth);
        if (!hasFinally || !expressions.oneIn(3))
            catchClause("RuntimeException", depth);
        if (hasFinally)
            block("finally", 1);
    }

    private void jump() {
        String jump = "throw new IllegalStateException()";
        if (!loops.isEmpty() && !expressions.oneIn(4))
            jump = expressions.pick("break ", "continue ") + loops.get(random.nextInt(loops.size()));
        else if (expressions.oneIn(2))
            jump = "return " + expressions.of(result, random.nextInt(2));
        line("if (" + test() + (expressions.oneIn(2) ? " && " + test() : "") + ") " + jump + ";");
    }

    private void branch(int depth) {
        block("if (" + test() + ")", depth);
        if (expressions.oneIn(2))
            block("else", depth);
    }

    private void statement(int depth) {
        budget--;
        switch (random.nextInt(depth > 0 ? 17 : 9)) {
            case 0, 1 -> declare(3);
            case 2, 3 -> line("note(" + expressions.of(expressions.anyKind(), 3) + ");");
            case 4 -> jump();
            case 9, 10 -> branch(depth);
            case 11, 12 -> loop(depth);
            case 13 -> switchStatement(depth);
            case 14, 15 -> tryStatement(depth);
            case 16 -> block("synchronized (" + expressions.of(Kind.NODE, 1) + ")", depth);
            default -> line(expressions.change(expressions.anyKind(), 3) + ";");
        }
    }
}
