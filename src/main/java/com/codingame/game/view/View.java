package com.codingame.game.view;

import com.codingame.game.Ruling;
import com.codingame.game.Setup;
import com.codingame.game.Square;
import com.codingame.gameengine.module.entities.GraphicEntityModule;
import com.codingame.gameengine.module.tooltip.TooltipModule;
import com.google.inject.Inject;

/** The replay. It only reads what the rules decided, and the same game draws the same frames. */
public class View {
    @Inject private GraphicEntityModule entities;
    @Inject private TooltipModule tooltips;

    private Basin basin;
    private Panel panel;

    public void begin(Setup setup) {
        entities.createSprite().setImage("background.jpg");
        basin = new Basin(entities, tooltips);
        panel = new Panel(entities, setup.best());
        for (Square square : setup.opening()) {
            basin.arrive(square);
            panel.enlist(square, Look.EARLY);
        }
        panel.count(basin.freeSquares());
    }

    public void show(Ruling ruling) {
        // The last frame is twice as long: the drop takes its first half, and the ending the rest.
        double landed = ruling.ended() ? 0.25 : 0.5;
        if (ruling.rival() != null) {
            basin.clash(ruling.move(), ruling.rival(), landed);
        } else if (ruling.move() != null) {
            basin.drop(ruling.move(), landed);
            panel.enlist(ruling.move(), Look.PLACED);
            panel.count(basin.freeSquares());
            panel.commit(landed);
        }
        if (ruling.won()) {
            basin.fire();
        } else {
            basin.leak();
        }
        if (ruling.ended()) {
            panel.announce(ruling);
        }
        basin.commitLayers();
    }
}
