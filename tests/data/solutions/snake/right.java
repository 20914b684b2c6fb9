package week3.simulation;

import java.io.*;

public class 뱀풀이 {
    static int[][] entered = new int[102][102], apple = new int[102][102];
    static int[] turn = new int[20000];
    static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        return in.nextToken() == StreamTokenizer.TT_NUMBER ? (int) in.nval : in.sval.equals("D") ? 1 : -1;
    }

    public static void main(String[] args) throws IOException {
        int size = next();
        for (int count = next(); count > 0; count--) apple[next()][next()] = 1;
        for (int count = next(); count > 0; count--) turn[next()] = next();
        int r = 1, c = 1, length = 1, down = 0, right = 1;
        entered[1][1] = 1;
        for (int second = 1; ; second++) {
            r += down;
            c += right;
            if (r < 1 || c < 1 || r > size || c > size || entered[r][c] > second - length) {
                System.out.println(second);
                System.exit(0);
            }
            entered[r][c] = second + 1;
            length += apple[r][c];
            apple[r][c] = 0;
            if (turn[second] != 0) {
                int was = down;
                down = turn[second] * right;
                right = -turn[second] * was;
            }
        }
    }
}
