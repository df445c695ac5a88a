import java.util.Arrays;

public class Debug {
    static class Box {
        static int boxes = 5;
        int value;
    }

    static int total;

    static int twice(int n) {
        int result = n * 2;
        return result;
    }

    public static void main(String[] args) {
        Box box = new Box();
        int[] numbers = new int[3];
        for (int i = 1; i <= 3; i++) {
            total += twice(i);
            System.out.println(total);
        }
        box.value = 7;
        Arrays.fill(numbers, 4);
        System.arraycopy(new int[] {9}, 0, numbers, 1, 1);
        try {
            total /= numbers[0] - 4;
        } catch (ArithmeticException e) {
            total = -1;
        }
        System.gc();
        String text = "box " + box.value;
        System.gc();
        System.out.println(text + numbers[1]);
    }
}
