// Conway's game of life, on a two-dimensional array.
import java.util.*;

public class Life {
    public static void main(String[] args) {
        Random random = new Random(7);
        boolean[][] cells = new boolean[8][20];
        for (boolean[] row : cells)
            for (int x = 0; x < row.length; x++) row[x] = random.nextDouble() < 0.35;
        for (int generation = 1; generation <= 12; generation++) {
            boolean[][] next = new boolean[8][20];
            for (int y = 0; y < 8; y++)
                for (int x = 0; x < 20; x++) {
                    int around = 0;
                    for (int dy = -1; dy <= 1; dy++)
                        for (int dx = -1; dx <= 1; dx++)
                            if ((dx | dy) != 0 && cells[(y + dy + 8) % 8][(x + dx + 20) % 20]) around++;
                    next[y][x] = around == 3 || around == 2 && cells[y][x];
                }
            if (Arrays.deepEquals(cells, next)) break;
            cells = next;
        }
        for (boolean[] row : cells) {
            for (boolean alive : row) System.out.print(alive ? '█' : '·');
            System.out.println();
        }
        System.out.println(Arrays.deepHashCode(cells));
    }
}
