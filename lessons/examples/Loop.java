// A loop is a comparison and a jump backwards. Press p to play it, and 4 to
// see which core runs fewer instructions.
public class Loop {
    public static void main(String[] args) {
        int total = 0;
        for (int i = 1; i <= 10; i++) {
            if (i % 2 == 1)
                total += i * i;
        }
        System.out.println(total);
    }
}
