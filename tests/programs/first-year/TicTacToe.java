// Noughts and crosses against minimax, read with BufferedReader.
import java.io.*;
import java.util.*;

public class TicTacToe {
    static char[][] board = new char[3][3];

    static boolean wins(char p) {
        for (int i = 0; i < 3; i++)
            if (board[i][0] == p && board[i][1] == p && board[i][2] == p || board[0][i] == p && board[1][i] == p && board[2][i] == p)
                return true;
        return board[1][1] == p && (board[0][0] == p && board[2][2] == p || board[0][2] == p && board[2][0] == p);
    }

    static int[] best(char p) {
        if (wins('O')) return new int[] {1, -1};
        if (wins('X')) return new int[] {-1, -1};
        int[] best = null;
        for (int cell = 0; cell < 9; cell++) {
            if (board[cell / 3][cell % 3] != '.') continue;
            board[cell / 3][cell % 3] = p;
            int score = best(p == 'O' ? 'X' : 'O')[0];
            board[cell / 3][cell % 3] = '.';
            if (best == null || (p == 'O' ? score > best[0] : score < best[0])) best = new int[] {score, cell};
        }
        return best == null ? new int[] {0, -1} : best;
    }

    public static void main(String[] args) throws IOException {
        for (char[] row : board) Arrays.fill(row, '.');
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        for (String line; !wins('O') && (line = reader.readLine()) != null;) {
            StringTokenizer words = new StringTokenizer(line, " ,");
            try {
                int row = Integer.parseInt(words.nextToken()), column = Integer.parseInt(words.nextToken());
                if (board[row][column] != '.') throw new IllegalStateException("taken");
                board[row][column] = 'X';
            } catch (NumberFormatException | ArrayIndexOutOfBoundsException | IllegalStateException e) {
                System.out.println("Try again: " + e.getMessage());
                continue;
            }
            int cell = best('O')[1];
            if (cell >= 0) board[cell / 3][cell % 3] = 'O';
            for (char[] row : board) System.out.println(row);
            System.out.println();
        }
        System.out.println(wins('O') ? "I win" : "No winner");
    }
}
