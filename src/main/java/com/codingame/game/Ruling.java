package com.codingame.game;

/**
 * What came of a turn. {@code verdict} and {@code message} are null while the game goes on,
 * {@code move} if no square was read, and {@code rival} unless he was in the move's way.
 */
public record Ruling(String verdict, String message, Square move, Square rival) {
    public boolean ended() {
        return verdict != null;
    }

    public boolean won() {
        return "accepted".equals(verdict);
    }
}
