package com.codingame.game;

import com.codingame.gameengine.core.AbstractPlayer.TimeoutException;
import com.codingame.gameengine.core.AbstractReferee;
import com.codingame.gameengine.core.GameManager;
import com.codingame.gameengine.core.SoloGameManager;
import com.google.inject.Inject;

/** Runs the one turn. {@link Rules} decides, and the viewer's field-module draws what it said. */
public class Referee extends AbstractReferee {
    /** As in config.ini. */
    private static final String CRITERIA = "Score";
    private static final String VIEW_MODULE = "field";
    private static final int WIN_FRAME_MS = 7000;
    private static final int ILLEGAL_FRAME_MS = 4000;
    private static final int EMPTY_FRAME_MS = 1200;

    @Inject private SoloGameManager<Player> manager;

    private Rules rules;
    private Setup setup;
    private int score;

    @Override
    public void init() {
        rules = Rules.create();
        setup = rules.start(manager.getTestCaseInput());
        manager.setFirstTurnMaxTime(setup.lineMs());
        manager.setViewGlobalData(VIEW_MODULE, setup);
    }

    @Override
    public void gameTurn(int turn) {
        Player player = manager.getPlayer();
        setup.input().lines().forEach(player::sendInputLine);
        player.execute();

        Ruling ruling = listenTo(player);
        score = ruling.score();
        manager.setViewData(VIEW_MODULE, ruling);
        if (ruling.won()) {
            manager.setFrameDuration(WIN_FRAME_MS);
            manager.winGame(ruling.message());
        } else {
            manager.setFrameDuration(ruling.atFault().isEmpty() ? EMPTY_FRAME_MS : ILLEGAL_FRAME_MS);
            manager.loseGame(ruling.message());
        }
    }

    /** putMetadata takes text up to toolkit 4.4, and a number from 4.5: no plain call suits both. */
    @Override
    public void onEnd() {
        try {
            try {
                putMetadata(double.class, (double) score);
            } catch (NoSuchMethodException e) {
                putMetadata(String.class, String.valueOf(score));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot send the score", e);
        }
    }

    private void putMetadata(Class<?> type, Object value) throws ReflectiveOperationException {
        GameManager.class.getMethod("putMetadata", String.class, type).invoke(manager, CRITERIA, value);
    }

    private Ruling listenTo(Player player) {
        try {
            return rules.judge(player.getOutputs().get(0));
        } catch (TimeoutException e) {
            return rules.timeOut();
        }
    }
}
