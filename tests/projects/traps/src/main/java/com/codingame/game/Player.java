package com.codingame.game;

import com.codingame.gameengine.core.AbstractSoloPlayer;

public class Player extends AbstractSoloPlayer {
    int lines = 1;

    @Override
    public int getExpectedOutputLines() {
        return lines;
    }
}
