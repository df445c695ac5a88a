// Allocation: many short-lived binary trees beside one that lives on.
public class Trees {
    final Trees left, right;

    Trees(int depth) {
        left = depth == 0 ? null : new Trees(depth - 1);
        right = depth == 0 ? null : new Trees(depth - 1);
    }

    int size() {
        return left == null ? 1 : 1 + left.size() + right.size();
    }

    public static void main(String[] args) {
        Trees lasting = new Trees(16);
        long total = 0;
        for (int depth = 4; depth <= 14; depth += 2)
            for (int i = 0; i < 1 << (19 - depth); i++) total += new Trees(depth).size();
        System.out.println(total + " " + lasting.size());
    }
}
