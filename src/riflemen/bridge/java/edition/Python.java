package riflemen;

/** What Java may ask of Python (bridge/engine.py). Strings only: each costs one round trip. */
public interface Python {
    /** The Python referee's setup for the current game, as JSON. */
    String start();

    /** Its ruling, as JSON, on the bot's next line as the bot wrote it. */
    String rule();

    /** Tells it what the toolkit sends to the bot. */
    void launch(String input);

    /** A printable copy of the bot's next line; null if the toolkit is to see a timeout. */
    String nextLine(long limitMs);
}
