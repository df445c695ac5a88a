public class Chinese {
    static String 问候(String 名字) {
        String 结果 = "你好，世界。" + 名字; // 这一行的注释很长很长很长很长很长很长很长很长很长很长很长很长
        return 结果;
    }

    public static void main(String[] args) {
        System.out.println(问候("张三"));
        System.out.println("\u001b[2J\u001b]0;title\u0007 still here");
    }
}
