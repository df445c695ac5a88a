// Keeps blocks alive for longer and longer, so that they age, fill a survivor space and overflow.
// The blocks are large enough to drown what a JVM allocates for itself.
public class Ageing {
    static final int BLOCK_BYTES = 100 * 1024;
    static byte[][] kept = new byte[64][];
    static long churnedBytes;

    static void churn(int blocks) {
        for (int i = 0; i < blocks; i++) churnedBytes += new byte[BLOCK_BYTES].length;
    }

    public static void main(String[] args) {
        System.gc();
        kept[0] = new byte[BLOCK_BYTES];
        churn(1500);
        for (int i = 1; i < 12; i++) {
            kept[i] = new byte[BLOCK_BYTES];
            churn(45);
        }
        for (int i = 12; i < 40; i++) kept[i] = new byte[BLOCK_BYTES];
        churn(300);
    }
}
