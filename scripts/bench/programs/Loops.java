// Nested loops of int arithmetic.
public class Loops {
    public static void main(String[] args) {
        int triples = 0;
        for (int a = 1; a < 600; a++)
            for (int b = a; b < 600; b++)
                for (int c = b; c < 600; c++)
                    if (a * a + b * b == c * c) triples++;
        int primes = 0;
        for (int n = 2; n < 500_000; n++) {
            int divisor = 2;
            while (divisor * divisor <= n && n % divisor != 0) divisor++;
            if (divisor * divisor > n) primes++;
        }
        System.out.println(triples + " triples, " + primes + " primes");
    }
}
