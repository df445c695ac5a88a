// 64-bit arithmetic: Collatz chains, a random number generator and modular powers.
public class Longs {
    static long power(long base, long exponent, long modulus) {
        long result = 1;
        for (; exponent > 0; exponent >>= 1) {
            if ((exponent & 1) == 1) result = result * base % modulus;
            base = base * base % modulus;
        }
        return result;
    }

    public static void main(String[] args) {
        long steps = 0;
        for (long start = 1; start < 200_000; start++)
            for (long n = start; n != 1; steps++) n = (n & 1) == 0 ? n >> 1 : 3 * n + 1;
        long state = 88172645463325252L, sum = 0;
        for (int i = 0; i < 300_000; i++) {
            state ^= state << 13;
            state ^= state >>> 7;
            state ^= state << 17;
            sum += power(state >>> 34, i, 1_000_000_007L);
        }
        System.out.println(steps + " " + sum);
    }
}
