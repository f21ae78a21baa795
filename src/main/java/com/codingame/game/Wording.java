package com.codingame.game;

/** What every edition's rules say of a line that is too long or never comes, as refereeing.py does. */
public final class Wording {
    private static final int MAX_LINE_BYTES = 10_000;
    private static final int QUOTE_LENGTH = 24;
    private static final String BLANKS = " \t\013\f";

    private Wording() {}

    /** The message for a line that is too long, else null. */
    public static String overlong(String line) {
        return line.codePointCount(0, line.length()) < MAX_LINE_BYTES ? null
            : "A line of " + MAX_LINE_BYTES + " bytes with no end: " + quote(line) + ".";
    }

    /** The platform cannot tell a crash from a slow bot, hence the last sentence. */
    public static String noLine(int limitMs, int expected, int got) {
        return "No line within " + limitMs + " ms: expected " + expected + (expected == 1 ? " line" : " lines")
            + ", got " + got + ". The bot may have ended early or not flushed.";
    }

    public static String strip(String line) {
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
    public static String quote(String line) {
        String text = strip(line).replaceAll("[^ -~]|[${}\\\\]", "?");
        return '"' + (text.length() > QUOTE_LENGTH ? text.substring(0, QUOTE_LENGTH) + "..." : text) + '"';
    }
}
