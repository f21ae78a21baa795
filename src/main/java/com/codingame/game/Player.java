package com.codingame.game;

import com.codingame.gameengine.core.AbstractSoloPlayer;

public class Player extends AbstractSoloPlayer {
    /** One line a turn: the toolkit turns a short answer to several into a bare timeout. */
    @Override
    public int getExpectedOutputLines() {
        return 1;
    }
}
