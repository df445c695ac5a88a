import java.util.function.IntSupplier;

/** Compiled for Java 8, which has no nests: a lambda's body is reached by invokespecial. */
public class OldLambdas {
    interface Counter {
        int count();

        default IntSupplier doubled() {
            return () -> count() * 2;
        }
    }

    private int base = 20;

    IntSupplier plus(int more) {
        return () -> base + more;
    }

    public static void main(String[] args) {
        Counter counter = new OldLambdas().plus(7)::getAsInt;
        System.out.println(counter.doubled().getAsInt());
    }
}
