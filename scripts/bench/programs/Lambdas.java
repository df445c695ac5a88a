import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

// Lambdas that capture, compose and are passed around.
public class Lambdas {
    static int fold(int count, IntUnaryOperator map, IntBinaryOperator combine) {
        int result = 0;
        for (int i = 0; i < count; i++) result = combine.applyAsInt(result, map.applyAsInt(i));
        return result;
    }

    public static void main(String[] args) {
        int total = 0;
        for (int round = 0; round < 30_000; round++) {
            int offset = round;
            IntUnaryOperator shift = x -> x + offset;
            total += fold(50, shift.andThen(x -> x * x), Integer::sum);
            total ^= fold(50, x -> x ^ offset, (a, b) -> 31 * a + b);
        }
        System.out.println(total);
    }
}
