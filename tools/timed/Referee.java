package com.codingame.game;

import com.codingame.gameengine.core.AbstractPlayer.TimeoutException;
import com.codingame.gameengine.core.AbstractReferee;
import com.codingame.gameengine.core.SoloGameManager;
import com.google.inject.Inject;

/**
 * For toolkit 4.7. A case is "limit" or "bank", its ms, and then what to tell the bot in each turn.
 * The score is the number of answers that came late.
 */
public class Referee extends AbstractReferee {
    @Inject private SoloGameManager<Player> manager;

    private String[] words;

    @Override
    public void init() {
        words = manager.getTestCaseInput().get(0).split(" ");
        int ms = Integer.parseInt(words[1]);
        if (words[0].equals("bank")) {
            manager.setTimebank(ms);
        } else {
            manager.setTurnMaxTime(ms);
        }
    }

    @Override
    public void gameTurn(int turn) {
        Player player = manager.getPlayer();
        String word = words[turn + 1];
        if (word.equals("animate")) {
            return;
        }
        player.lines = 1;
        player.sendInputLine(word);
        player.execute();
        try {
            if (player.getOutputs().get(0).equals("wrong")) {
                manager.loseGame("Wrong.");
            } else if (turn + 2 == words.length) {
                manager.putMetadata("Points", player.getTimelimitsExceeded());
                manager.winGame();
            }
        } catch (TimeoutException e) {
            manager.loseGame("Late.");
        }
    }
}
