package com.codingame.game;

/** (0, 0) is the top left of the field. */
public record Square(int x, int y) {
    @Override
    public String toString() {
        return "(" + x + ", " + y + ")";
    }
}
