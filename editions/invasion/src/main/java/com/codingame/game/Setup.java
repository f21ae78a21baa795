package com.codingame.game;

/**
 * The start of a game. {@code input} is all that the bot is sent, {@code posts} how many it may
 * place, and {@code values[y][x]} a square's safe value.
 */
public record Setup(String input, int posts, int[][] values, int lineMs) {}
