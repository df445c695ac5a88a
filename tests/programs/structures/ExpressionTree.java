// A recursive-descent parser, a visitor and symbolic differentiation.
import java.util.*;
import java.util.function.DoubleBinaryOperator;
import java.util.regex.*;

public class ExpressionTree {
    enum Op {
        PLUS("+", Double::sum), MINUS("-", (a, b) -> a - b), TIMES("*", (a, b) -> a * b);
        final String sign; final DoubleBinaryOperator function;
        Op(String sign, DoubleBinaryOperator function) { this.sign = sign; this.function = function; }
    }

    sealed interface Expr permits Num, X, Binary {}
    record Num(double value) implements Expr {}
    record X() implements Expr {}
    record Binary(Op op, Expr left, Expr right) implements Expr {}

    static Queue<String> tokens = new LinkedList<>();

    static Expr parse(EnumSet<Op> level) {
        Expr left = level.contains(Op.TIMES) ? atom() : parse(EnumSet.complementOf(level));
        for (Optional<Op> op; (op = level.stream().filter(o -> o.sign.equals(tokens.peek())).findAny()).isPresent();) {
            tokens.remove();
            left = new Binary(op.get(), left, level.contains(Op.TIMES) ? atom() : parse(EnumSet.of(Op.TIMES)));
        }
        return left;
    }

    static Expr atom() {
        String token = tokens.remove();
        if (!token.equals("(")) return token.equals("x") ? new X() : new Num(Double.parseDouble(token));
        Expr inner = parse(EnumSet.range(Op.PLUS, Op.MINUS));
        tokens.remove();
        return inner;
    }

    static double value(Expr e, double x) {
        return e instanceof Binary b ? b.op.function.applyAsDouble(value(b.left, x), value(b.right, x)) : e instanceof Num n ? n.value : x;
    }

    static Expr slope(Expr e) {
        if (!(e instanceof Binary b)) return new Num(e instanceof X ? 1 : 0);
        return b.op != Op.TIMES ? new Binary(b.op, slope(b.left), slope(b.right))
            : new Binary(Op.PLUS, new Binary(Op.TIMES, slope(b.left), b.right), new Binary(Op.TIMES, b.left, slope(b.right)));
    }

    public static void main(String[] args) {
        for (String text : List.of("2.5*x", "(x - 1.1) * (x + 3) * x", "4 + * 2", "(1 +")) {
            tokens.clear();
            for (Matcher m = Pattern.compile("\\d+(\\.\\d+)?|\\S").matcher(text); m.find();) tokens.add(m.group());
            try {
                Expr e = parse(EnumSet.of(Op.PLUS, Op.MINUS));
                System.out.println(e + "\n  " + value(e, 2) + " " + value(slope(e), 2));
            } catch (NumberFormatException | NoSuchElementException e) {
                System.out.println(text + ": " + e);
            }
        }
    }
}
