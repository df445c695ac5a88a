public class Same {
    static void strings() {
        String first = "tea";
        String second = "tea";
        String joined = "t" + "ea";
        String fresh = new String("tea");
        String pooled = fresh.intern();
        first = "cake";
    }

    static boolean boxes(int value) {
        Integer one = value;
        Integer other = value;
        return one == other;
    }

    static int total(int rounds) {
        Integer sum = 1000;
        for (int i = 0; i < rounds; i++) sum += 2;
        return sum;
    }

    public static void main(String[] args) {
        strings();
        boxes(Integer.parseInt(args[0]));
        System.out.println(total(Integer.parseInt(args[1])));
    }
}
