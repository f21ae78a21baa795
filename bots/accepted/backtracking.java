// Backtracking over the free files, with the riflemen on a stack.
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

class Player {
    record Square(int file, int rank) {
        boolean covers(Square other) {
            return rank == other.rank || Math.abs(file - other.file) == Math.abs(rank - other.rank);
        }
    }

    static final List<Square> placed = new ArrayList<>();
    static List<Square> best;
    static double bestTotal = -1;

    static void search(int file, double total) {
        if (file == 8) {
            if (total > bestTotal) {
                bestTotal = total;
                best = List.copyOf(placed);
            }
        } else if (placed.stream().anyMatch(square -> square.file == file)) {
            search(file + 1, total);
        } else {
            for (int rank = 0; rank < 8; rank++) {
                Square square = new Square(file, rank);
                if (placed.stream().noneMatch(square::covers)) {
                    placed.add(square);
                    search(file + 1, total + Math.hypot(file, rank));
                    placed.remove(placed.size() - 1);
                }
            }
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        for (int i = 0; i < n; i++) {
            String name = in.next();
            placed.add(new Square(name.charAt(0) - 'A', name.charAt(1) - '1'));
        }
        search(0, 0);
        for (Square square : best.subList(n, 8)) {
            System.out.println("" + (char) ('A' + square.file) + (square.rank + 1));
        }
    }
}
