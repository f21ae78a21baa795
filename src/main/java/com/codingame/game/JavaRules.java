package com.codingame.game;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rules as they run on CodinGame. The local referee says the same things in the same words. */
public class JavaRules implements Rules {
    private static final int FIRST_LINE_MS = 2000;
    private static final int NEXT_LINE_MS = 200;
    /** Equal totals can differ in the last bit; unequal ones differ by 0.00109 or more. */
    private static final double TOLERANCE = 1e-9;

    private final List<Square> placed = new ArrayList<>();
    private int arrived;
    private double best;

    @Override
    public Setup start(List<String> testCase) {
        String[] words = String.join(" ", testCase).trim().split("\\s+");
        StringBuilder input = new StringBuilder().append(words.length - 1).append('\n');
        for (int i = 1; i < words.length; i++) {
            Square square = Square.parse(words[i]).filter(s -> rival(s).isEmpty())
                .orElseThrow(() -> new IllegalArgumentException("Invalid opening: " + testCase));
            placed.add(square);
            input.append(square).append('\n');
        }
        arrived = placed.size();
        best = bestFrom(0);
        if (!words[0].equals(String.valueOf(arrived)) || arrived == Square.SIZE || best < 0) {
            throw new IllegalArgumentException("Invalid opening: " + testCase);
        }
        return new Setup(List.copyOf(placed), input.toString(), best, FIRST_LINE_MS, NEXT_LINE_MS);
    }

    @Override
    public Ruling judge(String line) {
        if (Wording.overlong(line) != null) {
            return malformed(Wording.overlong(line));
        }
        Square move = Square.parse(Wording.strip(line)).orElse(null);
        if (move == null) {
            String found = Wording.strip(line).isEmpty() ? "an empty line" : Wording.quote(line);
            Square last = Square.BOARD.get(Square.BOARD.size() - 1);
            return malformed("Expected one square from A1 to " + last + ", got " + found + ".");
        }
        Square rival = rival(move).orElse(null);
        if (rival != null) {
            return new Ruling("illegal", describeClash(move, rival) + ".", move, rival);
        }
        placed.add(move);
        if (placed.size() < Square.SIZE) {
            return new Ruling(null, null, move, null);
        }
        String total = "Total " + decimal(total());
        return total() >= best - TOLERANCE
            ? new Ruling("accepted", total + " is the best possible.", move, null)
            : new Ruling("suboptimal", total + ", but the best is " + decimal(best) + ".", move, null);
    }

    @Override
    public Ruling timeOut() {
        int expected = Square.SIZE - arrived;
        int got = placed.size() - arrived;
        String message = Wording.noLine(got == 0 ? FIRST_LINE_MS : NEXT_LINE_MS, expected, got);
        return new Ruling("timeout", message, null, null);
    }

    /** The best total that the files from this one on can bring, or -1 if they cannot be filled. */
    private double bestFrom(int file) {
        if (file == Square.SIZE) {
            return total();
        }
        for (Square square : placed) {
            if (square.file() == file) {
                return bestFrom(file + 1);
            }
        }
        double highest = -1;
        for (int rank = 0; rank < Square.SIZE; rank++) {
            Square square = new Square(file, rank);
            if (rival(square).isEmpty()) {
                placed.add(square);
                highest = Math.max(highest, bestFrom(file + 1));
                placed.remove(placed.size() - 1);
            }
        }
        return highest;
    }

    private double total() {
        return placed.stream().mapToDouble(Square::safeValue).sum();
    }

    /** Riflemen do not cover each other, so a taken square is covered by its holder alone. */
    private Optional<Square> rival(Square square) {
        for (Square other : placed) {
            if (other.covers(square)) {
                return Optional.of(other);
            }
        }
        return Optional.empty();
    }

    private static String describeClash(Square square, Square other) {
        if (square.equals(other)) {
            return square + " is already taken";
        }
        String line = square.file() == other.file() ? "file " + (char) ('A' + square.file())
            : square.rank() == other.rank() ? "rank " + (square.rank() + 1)
            : "a diagonal";
        return square + " and " + other + " share " + line;
    }

    private static Ruling malformed(String message) {
        return new Ruling("malformed", message, null, null);
    }

    private static String decimal(double value) {
        return new BigDecimal(value).setScale(6, RoundingMode.HALF_EVEN).toPlainString();
    }
}
