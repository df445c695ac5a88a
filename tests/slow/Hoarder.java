import java.io.File;

/** Does a great deal of what its argument names. */
public class Hoarder {
    public static void main(String[] args) throws Exception {
        if (args[0].equals("files")) {
            int count = 0;
            for (File folder : new File(".").listFiles()) count += folder.list().length;
            System.out.println(count + " " + new File("new").createNewFile());
            return;
        }
        String stem = "x".repeat(60_000);
        for (int i = 0; ; i++) {
            try {
                Class.forName(stem + i);
            } catch (ClassNotFoundException expected) {
                continue;
            }
        }
    }
}
