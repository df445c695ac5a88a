// Interface calls with several receivers: a tree of expressions, evaluated again and again.
public class Interfaces {
    interface Expression {
        int at(int x);
    }

    record Constant(int value) implements Expression {
        public int at(int x) { return value; }
    }

    record Variable() implements Expression {
        public int at(int x) { return x; }
    }

    record Sum(Expression left, Expression right) implements Expression {
        public int at(int x) { return left.at(x) + right.at(x); }
    }

    record Product(Expression left, Expression right) implements Expression {
        public int at(int x) { return left.at(x) * right.at(x); }
    }

    static Expression grow(int depth, int seed) {
        if (depth == 0) return seed % 3 == 0 ? new Variable() : new Constant(seed % 11);
        Expression left = grow(depth - 1, seed * 2), right = grow(depth - 1, seed * 2 + 1);
        return seed % 5 < 3 ? new Sum(left, right) : new Product(left, right);
    }

    public static void main(String[] args) {
        Expression tree = grow(8, 1);
        int total = 0;
        for (int x = 0; x < 50_000; x++) total += tree.at(x);
        System.out.println(total);
    }
}
