package com.codingame.game;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A file and a rank, both counted from 0: A1 is (0, 0) and H8 is (7, 7). */
public record Square(int file, int rank) {
    public static final int SIZE = 8;
    public static final List<Square> BOARD =
        IntStream.range(0, SIZE * SIZE).mapToObj(i -> new Square(i / SIZE, i % SIZE)).toList();
    private static final Pattern NAME = Pattern.compile("(?i)[A-" + (char) ('A' + SIZE - 1) + "][1-" + SIZE + "]");

    public static Optional<Square> parse(String name) {
        if (!NAME.matcher(name).matches()) {
            return Optional.empty();
        }
        int file = Character.toUpperCase(name.charAt(0)) - 'A';
        return Optional.of(new Square(file, name.charAt(1) - '1'));
    }

    public double safeValue() {
        return Math.sqrt(file * file + rank * rank);
    }

    /** Whether a rifleman here has the other square, or a string across it. */
    public boolean covers(Square other) {
        int across = Math.abs(file - other.file);
        int up = Math.abs(rank - other.rank);
        return across == 0 || up == 0 || across == up;
    }

    @Override
    public String toString() {
        return "" + (char) ('A' + file) + (rank + 1);
    }
}
