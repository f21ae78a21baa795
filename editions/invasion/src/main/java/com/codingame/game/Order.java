package com.codingame.game;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** "R x y" or "P x y". {@code text} is how the bot wrote it. */
record Order(char kind, Square square, String text) {
    private static final Pattern FORM = Pattern.compile("[RrPp] -?[0-9]+ -?[0-9]+");
    /** Stands for every larger number: a bot's may have thousands of digits. */
    private static final BigInteger FAR = BigInteger.valueOf(9999);

    static Optional<Order> parse(List<String> words) {
        String text = String.join(" ", words);
        if (!FORM.matcher(text).matches()) {
            return Optional.empty();
        }
        Square square = new Square(number(words.get(1)), number(words.get(2)));
        return Optional.of(new Order(Character.toUpperCase(text.charAt(0)), square, text));
    }

    private static int number(String word) {
        return new BigInteger(word).min(FAR).max(FAR.negate()).intValue();
    }
}
