package com.codingame.game;

import java.util.List;

/** The start of a game. {@code input} is all that the bot is sent. */
public record Setup(List<Square> opening, String input, double best, int firstLineMs, int nextLineMs) {}
