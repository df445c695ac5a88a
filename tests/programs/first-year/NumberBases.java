// Bases, bits, overflow and Roman numerals.
public class NumberBases {
    enum Roman {
        M(1000), CM(900), D(500), CD(400), C(100), XC(90), L(50), XL(40), X(10), IX(9), V(5), IV(4), I(1);
        final int value;
        Roman(int value) { this.value = value; }
    }

    public static void main(String[] args) {
        for (int n : new int[] {1994, 255, -8}) {
            String roman = "";
            int left = n;
            for (Roman r : Roman.values())
                for (; left >= r.value; left -= r.value) roman += r;
            System.out.println(String.format("%32s", Integer.toBinaryString(n)).replace(' ', '0') + String.format(" %#x %o ", n, n) + Integer.toString(n, 36) + " " + roman);
        }
        System.out.println(Roman.valueOf("XL").ordinal() + " " + Long.parseLong("-ff", 16) + " " + (Integer.MAX_VALUE + 1) + " " + (0.1 + 0.2) + " " + 1.0f / 3);
        try {
            Roman.valueOf("Q");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
        try {
            int factorial = 1;
            for (int i = 1;; i++) factorial = Math.multiplyExact(factorial, i);
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage());
        }
    }
}
