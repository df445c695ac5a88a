// Arrays of arrays: a matrix product and an edit distance.
public class Matrices {
    static double[][] multiply(double[][] a, double[][] b) {
        double[][] product = new double[a.length][b[0].length];
        for (int i = 0; i < a.length; i++)
            for (int j = 0; j < b[0].length; j++)
                for (int k = 0; k < b.length; k++) product[i][j] += a[i][k] * b[k][j];
        return product;
    }

    static int distance(char[] a, char[] b) {
        int[][] cost = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) cost[i][0] = i;
        for (int j = 0; j <= b.length; j++) cost[0][j] = j;
        for (int i = 1; i <= a.length; i++)
            for (int j = 1; j <= b.length; j++) {
                int change = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
        return cost[a.length][b.length];
    }

    public static void main(String[] args) {
        double[][] matrix = new double[200][200];
        for (int i = 0; i < 200; i++)
            for (int j = 0; j < 200; j++) matrix[i][j] = (i * j % 7) / 4.0;
        System.out.println((long) multiply(multiply(matrix, matrix), matrix)[17][23]);
        char[] a = "kitten sitting ".repeat(80).toCharArray();
        char[] b = "sunday saturday".repeat(80).toCharArray();
        System.out.println(distance(a, b) + distance(b, a));
    }
}
