/** Prints the names of those classes that the JVM's verifier refuses. */
public class Refusals {
    public static void main(String[] names) throws ClassNotFoundException {
        for (String name : names) {
            try {
                Class.forName(name, true, ClassLoader.getSystemClassLoader());
            } catch (VerifyError e) {
                System.out.println(name);
            }
        }
    }
}
