// StrictMath is exact on every JDK. Math shares most of it, and has Java's special cases.
import java.util.*;
import java.util.function.DoubleUnaryOperator;

public class StrictNumbers {
    public static void main(String[] args) {
        List<DoubleUnaryOperator> functions = List.of(StrictMath::sin, StrictMath::cos, StrictMath::tan, StrictMath::log,
            StrictMath::log10, StrictMath::exp, StrictMath::cbrt, StrictMath::sqrt, x -> StrictMath.pow(x, 1.7), x -> Math.asin(x / 10),
            x -> Math.acos(x / 10), Math::atan, x -> Math.atan2(x, 3), Math::sinh, Math::cosh, Math::tanh, Math::expm1, Math::log1p,
            x -> Math.IEEEremainder(x, 0.7), Math::floor, Math::ceil, Math::rint);
        for (DoubleUnaryOperator function : functions)
            System.out.println(Arrays.hashCode(new Random(1).doubles(500, -2, 10).map(function).toArray()));
        double infinity = Double.POSITIVE_INFINITY;
        System.out.println(Math.pow(1, Double.NaN) + " " + Math.pow(-1, infinity) + " " + Math.pow(Double.NaN, 0) + " " + Math.pow(-8, 1.0 / 3)
            + " " + Math.pow(-0.0, -3) + " " + Math.pow(10, 15) + " " + Math.log(0) + " " + Math.log10(1000) + " " + Math.sin(-0.0) + " " + Math.cos(infinity));
    }
}
