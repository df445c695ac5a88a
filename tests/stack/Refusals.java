/** Prints the names of those classes that the JVM refuses to read or to verify. */
public class Refusals {
    public static void main(String[] names) throws ClassNotFoundException {
        for (String name : names) {
            try {
                Class.forName(name, true, ClassLoader.getSystemClassLoader());
            } catch (VerifyError | ClassFormatError | NoClassDefFoundError e) {
                System.out.println(name);
            }
        }
    }
}
