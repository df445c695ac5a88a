// Does nothing but make tiny arrays of arrays. HotSpot makes each in C++, and we in the library.
public class Grids {
    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 1_500_000; i++) {
            int[][] grid = new int[3][3];
            grid[1][1] = i;
            sum += grid[1][1];
        }
        System.out.println(sum);
    }
}
