/** Each method shows one thing that the translator does. forms.t says what must come of it. */
class Forms {
    static int sum(int a, int b) { return a + b; }
    static int twoAddresses(int a, int b) { return a * b + a; }
    static int literals(int a) { return (1000 - a) >> 2; }
    static int store(int a) { int twice = a + a; return twice; }
    static boolean choice(int a, int b) { return a < b; }
    static int arms(boolean flag, int a, int b) { return flag ? a : b; }
    static int cast(Object text) { return ((String) text).length(); }
    static String nullForNull(String text) { if (text == null) return null; return text; }
    static long[] table() { return new long[] {1, 2, 3}; }
    static void shared(int[] a, int[] b) { a[5] = b[5]; }
    static int loop(int n) { while (n < 1000) n += n; return n; }
    static void append(StringBuilder text, char a) { text.append(a).append(a); }
    static long range(long a, long b, long c) { return range(a, b, c); }
    static long rangeOfResults(long a) { return range(a + a, a * a, -a); }
    static boolean flag(boolean[] flags, byte[] bytes, int i) { bytes[i] = bytes[i]; return flags[i]; }
}
