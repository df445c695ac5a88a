// Stack traces show causes, suppressed exceptions and lambdas, and none of our own frames.
import java.io.*;
import java.util.function.Supplier;

public class Traces {
    static class Faulty {
        static int value = Integer.parseInt(String.valueOf(1)) / 0;
    }

    static int depth(int n) { return depth(n + 1); }

    static void print(Throwable thrown) {
        StringWriter text = new StringWriter();
        thrown.printStackTrace(new PrintWriter(text));
        // Lines of the library differ from one JDK to the next.
        System.out.print(text.toString().replaceAll("(java\\.base/.*):\\d+", "$1"));
    }

    public static void main(String[] args) {
        try (Closeable door = () -> { throw new IOException("stuck"); }) {
            Supplier<Object> maker = () -> java.util.Optional.empty().orElseThrow();
            maker.get();
        } catch (Exception e) {
            print(new RuntimeException("outer", e));
        }
        try {
            Faulty.value++;
        } catch (ExceptionInInitializerError e) {
            print(e);
        }
        try {
            depth(0);
        } catch (StackOverflowError e) {
            System.out.println(e.getStackTrace().length + " " + e.getStackTrace()[0]);
        }
        try {
            new Object().notify();
        } catch (IllegalMonitorStateException e) {
            print(e);
        }
        print(new NullPointerException());
        print(new Exception("quiet", null, false, false) { });
        System.out.println(Thread.currentThread().getStackTrace()[1]);
    }
}
