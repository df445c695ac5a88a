/** Runs a program, and says when it ended. With --seed, twinvm's clock counts ticks. */
public class Timed {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(
            new Thread(() -> System.err.println("ended at " + System.nanoTime())));
        java.lang.reflect.Method main = Class.forName(args[0]).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
    }
}
