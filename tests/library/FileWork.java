// Reads and writes a folder that starts with marks.txt, old.txt and notes/a.txt.
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.*;

public class FileWork {
    static void show(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    static void classic() throws IOException {
        try (Scanner in = new Scanner(new File("marks.txt")); PrintWriter out = new PrintWriter("report.txt")) {
            while (in.hasNext()) out.printf("%-6s%5.1f%n", in.next(), in.nextDouble());
        }
        try (Writer out = new BufferedWriter(new FileWriter("report.txt", true))) { out.write("fin é\n"); }
        try (BufferedReader in = new BufferedReader(new FileReader("./notes/../report.txt"))) { in.lines().forEach(System.out::println); }
        try (RandomAccessFile file = new RandomAccessFile("numbers.dat", "rw")) {
            for (int i = 0; i < 100; i++) file.writeInt(i * i);
            file.seek(40);
            System.out.println(file.readInt() + " " + file.getFilePointer() + " " + file.length());
            file.setLength(8);
            file.seek(12);
            file.write(7);
        }
        try (InputStream in = new FileInputStream("numbers.dat")) {
            System.out.println(in.skip(6) + " " + in.available() + " " + Arrays.toString(in.readAllBytes()) + in.read());
        }
        File deep = new File("a/b/数据");
        System.out.println(deep.mkdir() + " " + deep.mkdirs() + " " + new File(deep, "empty").createNewFile() + " " + deep.delete());
        System.out.println(new File("old.txt").delete() + " " + new File("notes").renameTo(new File("a/notes")) + " " + new File("a").renameTo(new File("a/b/c")));
        System.out.println(new TreeSet<>(Arrays.asList(new File(".").list())) + " " + new File("marks.txt").length() + " " + new File("a").isFile());
        show(() -> new FileReader("missing.txt"));
        show(() -> new FileReader("a"));
        show(() -> new java.util.zip.ZipFile("marks.txt"));
        show(() -> new FileWriter("missing/x.txt"));
        show(() -> new FileReader("marks.txt/x"));
        show(() -> new File("marks.txt/x/y").createNewFile());
        show(() -> new File("numbers.dat").setLastModified(86_400_000) + " " + new File("numbers.dat").lastModified());
        show(() -> { InputStream in = new FileInputStream("marks.txt"); in.close(); return in.read(); });
        File temporary = File.createTempFile("work", null, new File("a"));
        temporary.deleteOnExit();
    }

    static void modern() throws IOException {
        Path copy = Path.of("out", "copy.txt");
        Files.createDirectories(copy.getParent());
        Files.copy(Paths.get("marks.txt"), copy);
        Path belowFile = Path.of("marks.txt", "x");
        show(() -> Files.readString(belowFile));
        show(() -> Files.createDirectory(belowFile));
        show(() -> Files.writeString(belowFile, "text"));
        show(() -> Files.exists(belowFile));
        show(() -> Files.list(belowFile));
        show(() -> Files.move(copy, belowFile));
        Files.write(copy, List.of("Zed 1"), StandardOpenOption.APPEND);
        System.out.println(Files.readAllLines(copy) + " " + Files.size(copy) + " " + Files.exists(copy) + Files.isDirectory(copy) + Files.notExists(Path.of("no")));
        Files.move(Files.writeString(Path.of("draft"), "one\ntwo"), Path.of("out/final"));
        try (Stream<String> lines = Files.lines(Path.of("out/final"))) { System.out.println(lines.toList()); }
        try (Stream<Path> all = Files.walk(Path.of("out"))) { System.out.println(all.sorted().toList()); }
        try (DirectoryStream<Path> texts = Files.newDirectoryStream(Path.of("out"), "*.txt")) { texts.forEach(System.out::println); }
        show(() -> new Scanner(copy).next() + Files.readString(Path.of("a/notes/a.txt")));
        try (InputStream in = Files.newInputStream(copy); OutputStream out = Files.newOutputStream(Path.of("out/twin"))) {
            System.out.println(in.transferTo(out));
        }
        show(() -> Files.readAllBytes(Path.of("missing")));
        show(() -> Files.createFile(copy));
        show(() -> Files.copy(copy, Path.of("marks.txt")));
        show(() -> Files.deleteIfExists(Path.of("out")));
        show(() -> Files.deleteIfExists(Path.of("missing")));
        show(() -> Files.getLastModifiedTime(Files.setLastModifiedTime(copy, java.nio.file.attribute.FileTime.fromMillis(5000))));
        show(() -> Files.getAttribute(copy, "size") + " " + new TreeMap<>(Files.readAttributes(copy, "basic:*")).keySet());
        show(() -> Files.getAttribute(copy, "colour"));
        try (FileChannel channel = new RandomAccessFile("numbers.dat", "rw").getChannel(); FileLock lock = channel.tryLock()) {
            ByteBuffer bytes = ByteBuffer.allocate(8);
            System.out.println(channel.write(ByteBuffer.wrap(new byte[] {1, 2, 3}), 12) + " " + channel.read(bytes, 10) + " "
                + Arrays.toString(bytes.array()) + channel.position() + " " + channel.read(bytes, 99) + " " + lock.isValid());
            show(() -> channel.read(bytes, -1));
        }
        for (String text : List.of("", "/", "a//b/", "/x/../../y/./z", "../../a/..")) {
            Path path = Path.of(text);
            show(() -> Arrays.asList(path, path.getParent(), path.getFileName(), path.getNameCount(), path.normalize(), path.resolve("k"),
                path.resolveSibling("k"), path.startsWith("a"), path.endsWith("b"), path.relativize(path.resolve("k/../m"))));
        }
    }

    public static void main(String[] args) throws IOException {
        classic();
        modern();
    }
}
