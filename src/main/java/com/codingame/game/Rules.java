package com.codingame.game;

import java.util.List;

/** Every decision of one game. */
public interface Rules {
    /** The system property that names another implementation than {@link JavaRules}. */
    String PROPERTY = "riflemen.rules";

    /** The start of a game. {@code input} is all that the bot is sent. */
    record Setup(List<Square> opening, String input, double best, int firstLineMs, int nextLineMs) {}

    /**
     * What came of a turn. {@code verdict} and {@code message} are null while the game goes on,
     * {@code move} if no square was read, and {@code rival} unless he was in the move's way.
     */
    record Ruling(String verdict, String message, Square move, Square rival) {
        public boolean ended() {
            return verdict != null;
        }

        public boolean won() {
            return "accepted".equals(verdict);
        }
    }

    Setup start(List<String> testCase);

    Ruling judge(String line);

    Ruling timeOut();

    static Rules create() {
        String name = System.getProperty(PROPERTY, JavaRules.class.getName());
        try {
            return Class.forName(name).asSubclass(Rules.class).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot load the rules " + name, e);
        }
    }
}
