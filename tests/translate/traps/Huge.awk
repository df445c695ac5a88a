# Writes Huge.java, whose methods are near the JVM's limit of 64 KB.
function table(    i) {
    printf "static int[] table() { return new int[] {"
    for (i = 0; i < 7000; i++) printf "%d, ", i * 7 - 20000
    print "}; }"
}

# Over 256 registers of each kind, in every format of instruction.
function many_locals(    i) {
    print "static long manyLocals(long seed, Object text) { Huge box = new Huge();"
    for (i = 0; i < 300; i++)
        printf "int i%d = (int) seed + %d; long l%d = seed * i%d; Object o%d = \"\" + text;\n", i, i, i, i, i
    for (i = 0; i < 300; i += 3) {
        printf "box.field = l%d; if (i%d < i%d) l%d -= box.field << i%d;\n", i, i, 299 - i, 299 - i, i
        printf "seed += ((String) o%d).length() + Math.max(l%d, l%d) + i%d++;\n", i, i, 299 - i, i
    }
    print "return seed; }"
}

# Each call becomes many moves, so the test must jump further than a Dalvik `if` can.
function far_jump(    i) {
    print "static int seven(int a, int b, int c, int d, int e, int f, int g) { return a + g; }"
    print "static int farJump(int a, int b, int c) { Object o = null;"
    for (i = 0; i < 20; i++) printf "int v%d = %d;\n", i, i
    print "do { if (a > 0) {"
    for (i = 0; i < 2500; i++) print "c = seven(a, b, c, a, b, c, a);"
    print "} } while (--b > 0); return c + a; }"
}

BEGIN {
    print "public class Huge { long field;"
    table(); many_locals(); far_jump()
    print "public static void main(String[] args) {"
    print "System.out.println(java.util.Arrays.hashCode(table()) + \" \" + manyLocals(77, \"abc\"));"
    print "System.out.println(farJump(1, 2, 3) + \" \" + farJump(-1, 2, 3)); } }"
}
