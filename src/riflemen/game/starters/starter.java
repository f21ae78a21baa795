// Eight Riflemen: place the missing riflemen, none on another's rank, file or diagonal,
// so that the sum of all eight distances from A1 = (0, 0) is the highest possible.
import java.util.Scanner;

class Player {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        boolean[] fileTaken = new boolean[8], rankTaken = new boolean[8];
        int n = in.nextInt();
        for (int i = 0; i < n; i++) {
            String square = in.next(); // such as "C5"
            fileTaken[square.charAt(0) - 'A'] = true;
            rankTaken[square.charAt(1) - '1'] = true;
        }
        System.err.println("placed: " + n); // debug text goes to stderr

        // A first try: pair the free files with the free ranks. It forgets diagonals and distance.
        for (int file = 0, rank = 0; file < 8; file++) {
            if (fileTaken[file]) continue;
            while (rankTaken[rank]) rank++;
            System.out.println("" + (char) ('A' + file) + ++rank);
        }
    }
}
