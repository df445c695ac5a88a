import java.io.*;
import java.util.*;
import java.util.zip.*;

/** Writes, in the current folder, class files that are each just past one limit (JVMS chapter 4). */
public class Oversized {
    static final int PUBLIC_STATIC = 0x9, NATIVE = 0x100;
    static final int ICONST_0 = 0x03, ISTORE = 0x36, ISTORE_1 = 0x3c, ASTORE_1 = 0x4c, IFEQ = 0x99,
                     JSR = 0xa8, RETURN = 0xb1, WIDE = 0xc4;

    static class Bytes extends ByteArrayOutputStream {
        Bytes u1(int... values) {
            for (int value : values)
                write(value);
            return this;
        }

        Bytes u2(int... values) {
            for (int value : values)
                u1(value >> 8, value);
            return this;
        }

        Bytes u4(int value) {
            return u2(value >> 16, value);
        }

        Bytes add(Bytes more) {
            write(more.buf, 0, more.count);
            return this;
        }

        Bytes repeat(int times, int... values) {
            for (int i = 0; i < times; i++)
                u1(values);
            return this;
        }
    }

    static class ClassFile {
        final String name, parent;
        final Map<String, Integer> texts = new HashMap<>();
        final Bytes pool = new Bytes(), methods = new Bytes();
        int poolCount = 1, methodCount;

        ClassFile(String name, String parent) {
            this.name = name;
            this.parent = parent;
        }

        ClassFile(String name) {
            this(name, "java/lang/Object");
        }

        int text(String text) {
            return texts.computeIfAbsent(text, key -> {
                pool.u1(1).u2(text.length()).writeBytes(text.getBytes());
                return poolCount++;
            });
        }

        int type(String name) {
            int text = text(name);
            pool.u1(7).u2(text);
            return poolCount++;
        }

        ClassFile declare(String name, String descriptor) {
            methods.u2(PUBLIC_STATIC | NATIVE, text(name), text(descriptor), 0);
            methodCount++;
            return this;
        }

        ClassFile define(String name, int locals, Bytes code) {
            methods.u2(PUBLIC_STATIC, text(name), text("([Ljava/lang/String;)V"), 1, text("Code"));
            methods.u4(12 + code.size()).u2(2, locals).u4(code.size()).add(code).u2(0, 0);
            methodCount++;
            return this;
        }

        ClassFile main(int locals, Bytes code) {
            return define("main", locals, code.u1(RETURN));
        }

        byte[] bytes() {
            int self = type(name), superclass = type(parent);
            return new Bytes().u4(0xcafebabe).u2(0, 49, poolCount).add(pool)
                .u2(1, self, superclass, 0, 0, methodCount).add(methods).u2(0).toByteArray();
        }

        void save() throws IOException {
            try (OutputStream file = new FileOutputStream(name + ".class")) {
                file.write(bytes());
            }
        }
    }

    static void saveJar(String name, int count, java.util.function.IntFunction<ClassFile> make)
        throws IOException {
        try (var jar = new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(name)))) {
            jar.setLevel(0);
            for (int i = 0; i < count; i++) {
                jar.putNextEntry(new ZipEntry("C" + i + ".class"));
                jar.write(make.apply(i).bytes());
            }
        }
    }

    static Bytes storeInEach(int locals) {
        Bytes code = new Bytes();
        for (int i = 0; i < locals; i++)
            code.u1(ICONST_0, WIDE, ISTORE).u2(i);
        return code;
    }

    static ClassFile withManyMethods(int number) {
        ClassFile file = new ClassFile("C" + number);
        for (int i = 0; i < 60_000; i++)
            file.declare("m" + i, "()V");
        return file;
    }

    public static void main(String[] args) throws IOException {
        new ClassFile("Code").main(1, new Bytes().repeat(65_535, 0)).save();
        new ClassFile("Slots").declare("f", "(" + "J".repeat(128) + ")V").save();
        new ClassFile("Dimensions").declare("f", "(" + "[".repeat(256) + "I)V").save();
        Bytes branches = storeInEach(500).repeat(10_000, ICONST_0, IFEQ, 0, 3);
        new ClassFile("Types").main(500, branches).save();
        new ClassFile("Nested").main(2, new Bytes().repeat(33, JSR, 0, 4, RETURN, ASTORE_1)).save();
        new ClassFile("Wide").main(65_535, new Bytes().repeat(2_100, ICONST_0, ISTORE_1)).save();

        ClassFile rows = new ClassFile("Rows");
        for (int i = 0; i < 130; i++)
            rows.define("m" + i, 1, new Bytes().repeat(65_535, 0));
        rows.save();

        saveJar("ancestors.jar", 513,
                i -> i == 512 ? new ClassFile("C512") : new ClassFile("C" + i, "C" + (i + 1)));
        saveJar("classes.jar", 98_304, i -> new ClassFile("C" + i));
        saveJar("methods.jar", 14, Oversized::withManyMethods);
    }
}
