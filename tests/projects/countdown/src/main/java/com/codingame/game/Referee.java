package com.codingame.game;

import com.codingame.gameengine.core.AbstractPlayer.TimeoutException;
import com.codingame.gameengine.core.AbstractReferee;
import com.codingame.gameengine.core.SoloGameManager;
import com.codingame.gameengine.module.entities.GraphicEntityModule;
import com.codingame.gameengine.module.entities.Rectangle;
import com.codingame.gameengine.module.entities.Text;
import com.google.inject.Inject;

/** A case is a start and a longest step. Each turn takes half a second, and less time is better. */
public class Referee extends AbstractReferee {
    private static final int BAR = 1600;

    @Inject private SoloGameManager<Player> manager;
    @Inject private GraphicEntityModule graphics;

    private int start;
    private int left;
    private int longest;
    private Rectangle bar;
    private Text number;

    @Override
    public void init() {
        String[] words = manager.getTestCaseInput().get(0).split(" ");
        left = start = Integer.parseInt(words[0]);
        longest = Integer.parseInt(words[1]);
        manager.setMaxTurns(500);
        manager.setFrameDuration(300);
        manager.putMetadata("Seconds", "1000");
        graphics.createRectangle().setWidth(1920).setHeight(1080).setFillColor(0x203040);
        bar = graphics.createRectangle().setX(160).setY(600).setWidth(BAR).setHeight(120).setFillColor(0xffcc33);
        number = graphics.createText("" + left).setX(160).setY(300).setFontSize(200).setFillColor(0xffffff);
    }

    @Override
    public void gameTurn(int turn) {
        Player player = manager.getPlayer();
        player.sendInputLine(left + " " + longest);
        player.execute();
        try {
            int step = Integer.parseInt(player.getOutputs().get(0).trim());
            if (step < 1 || step > Math.min(left, longest)) {
                manager.loseGame("A step of " + step + " is not allowed.");
                return;
            }
            left -= step;
        } catch (TimeoutException e) {
            manager.loseGame("Timeout.");
            return;
        } catch (NumberFormatException e) {
            manager.loseGame("A step is a whole number.");
            return;
        }
        bar.setWidth(BAR * left / start);
        number.setText("" + left);
        if (left == 0) {
            manager.putMetadata("Seconds", String.valueOf(turn / 2.0));
            manager.winGame("Lift-off in turn " + turn + ".");
        } else {
            manager.addToGameSummary(left + " left.");
        }
    }
}
