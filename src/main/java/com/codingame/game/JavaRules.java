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
    private static final int MAX_LINE_BYTES = 10_000;
    private static final int QUOTE_LENGTH = 24;
    /** Equal totals can differ in the last bit; unequal ones differ by 0.00109 or more. */
    private static final double TOLERANCE = 1e-9;
    private static final String BLANKS = " \t\013\f";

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
        if (line.codePointCount(0, line.length()) >= MAX_LINE_BYTES) {
            return malformed("A line of " + MAX_LINE_BYTES + " bytes with no end: " + quote(line));
        }
        Square move = Square.parse(strip(line)).orElse(null);
        if (move == null) {
            String found = strip(line).isEmpty() ? "an empty line" : quote(line);
            return malformed("Expected one square from A1 to H8, got " + found);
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

    /** The platform cannot tell a crash from a slow bot, hence the last sentence. */
    @Override
    public Ruling timeOut() {
        int expected = Square.SIZE - arrived;
        int got = placed.size() - arrived;
        String message = "No line within " + (got == 0 ? FIRST_LINE_MS : NEXT_LINE_MS) + " ms: expected "
            + expected + (expected == 1 ? " line" : " lines") + ", got " + got
            + ". The bot may have ended early or not flushed.";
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
        return new Ruling("malformed", message + ".", null, null);
    }

    private static String decimal(double value) {
        return new BigDecimal(value).setScale(6, RoundingMode.HALF_EVEN).toPlainString();
    }

    private static String strip(String line) {
        int from = 0;
        int to = line.length();
        while (from < to && BLANKS.indexOf(line.charAt(from)) >= 0) {
            from++;
        }
        while (from < to && BLANKS.indexOf(line.charAt(to - 1)) >= 0) {
            to--;
        }
        return line.substring(from, to);
    }

    /** A short copy of a bot's line, without what the game summary would evaluate. */
    private static String quote(String line) {
        String text = strip(line).replaceAll("[^ -~]|[${}\\\\]", "?");
        return '"' + (text.length() > QUOTE_LENGTH ? text.substring(0, QUOTE_LENGTH) + "..." : text) + '"';
    }
}
