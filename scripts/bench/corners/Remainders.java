// Does nothing but % on doubles, which HotSpot leaves to the processor and we to the C library.
public class Remainders {
    public static void main(String[] args) {
        double sum = 0;
        for (int i = 1; i < 8_000_000; i++)
            sum += i * 1.37 % 7.3;
        System.out.println(sum);
    }
}
