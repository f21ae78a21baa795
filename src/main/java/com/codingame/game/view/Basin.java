package com.codingame.game.view;

import com.codingame.game.Square;
import com.codingame.gameengine.module.entities.Circle;
import com.codingame.gameengine.module.entities.Curve;
import com.codingame.gameengine.module.entities.Entity;
import com.codingame.gameengine.module.entities.GraphicEntityModule;
import com.codingame.gameengine.module.entities.Group;
import com.codingame.gameengine.module.entities.Line;
import com.codingame.gameengine.module.entities.Sprite;
import com.codingame.gameengine.module.tooltip.TooltipModule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The field: its squares, the UFO, the riflemen and their strings. */
final class Basin {
    // The grid as it is painted in background.jpg.
    private static final int LEFT = 150;
    private static final int TOP = 56;
    private static final int CELL = 116;

    /** From back to front. Groups, because the viewer ignores the zIndex of a late entity. */
    private enum Layer { GROUND, STRINGS, VALUES, RIFLEMEN, EFFECTS }

    private static final int UFO_X = LEFT + 12;
    private static final int UFO_Y = TOP + Square.SIZE * CELL - 22;
    private static final int ALARM = 0xff4f7b;
    private static final double STRING_ALPHA = 0.5;
    private static final int[][] DIRECTIONS = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

    private final GraphicEntityModule entities;
    private final TooltipModule tooltips;
    private final Map<Layer, Group> layers = new LinkedHashMap<>();
    private final Map<Square, Sprite> shades = new LinkedHashMap<>();
    private final List<Square> free = new ArrayList<>(Square.BOARD);
    private final List<Square> riflemen = new ArrayList<>();
    private final List<Line> strings = new ArrayList<>();
    private final Sprite ufo;
    private final Sprite puddle;

    Basin(GraphicEntityModule entities, TooltipModule tooltips) {
        this.entities = entities;
        this.tooltips = tooltips;
        for (Layer layer : Layer.values()) {
            layers.put(layer, entities.createGroup());
        }
        for (Square square : Square.BOARD) {
            shades.put(square, sprite("shade.png", x(square), y(square), Layer.GROUND).setAlpha(0));
            describe(square, "Free");
        }
        sprite("values.png", LEFT + Square.SIZE * CELL / 2, TOP + Square.SIZE * CELL / 2, Layer.VALUES);
        puddle = sprite("puddle.png", UFO_X + 16, UFO_Y + 10, Layer.GROUND).setScale(0.8);
        ufo = sprite("ufo.png", UFO_X, UFO_Y, Layer.GROUND);
    }

    int freeSquares() {
        return free.size();
    }

    /** A rifleman who is there from the first frame. */
    void arrive(Square square) {
        rifleman(square, Look.EARLY);
        for (int[] direction : DIRECTIONS) {
            stretch(string(square, Look.EARLY), square, direction).setAlpha(STRING_ALPHA);
        }
        occupy(square, Look.EARLY).forEach(shade -> shade.setAlpha(1));
    }

    /** A rifleman falls until the time {@code landed}, then shoots out his strings. */
    void drop(Square square, double landed) {
        fall(square, 0, landed);
        for (int[] direction : DIRECTIONS) {
            Line string = string(square, Look.PLACED).setAlpha(0, Curve.NONE);
            entities.commitEntityState(0, string);
            entities.commitEntityState(landed, string.setAlpha(1, Curve.NONE));
            entities.commitEntityState(1.6 * landed, stretch(string, square, direction));
            entities.commitEntityState(2 * landed, string.setAlpha(STRING_ALPHA));
        }
        for (Sprite shade : occupy(square, Look.PLACED)) {
            entities.commitEntityState(landed, shade);
            entities.commitEntityState(2 * landed, shade.setAlpha(1));
        }
    }

    /** A rifleman lands in another's way: both are ringed, and only their line stays bright. */
    void clash(Square move, Square rival, double landed) {
        fall(move, move.equals(rival) ? CELL / 4 : 0, landed);
        Line shared = line(x(move), y(move), ALARM, 14, Layer.STRINGS).setAlpha(0);
        entities.commitEntityState(landed, shared);
        shared.setX2(x(rival)).setY2(y(rival)).setAlpha(1, Curve.IMMEDIATE);
        entities.commitEntityState(2 * landed, shared);
        for (Square square : List.of(move, rival)) {
            Circle ring = put(Layer.EFFECTS, entities.createCircle()).setX(x(square)).setY(y(square))
                .setRadius(CELL).setFillAlpha(0).setLineColor(ALARM).setLineWidth(9).setAlpha(0);
            entities.commitEntityState(landed, ring);
            entities.commitEntityState(2 * landed, ring.setRadius(CELL / 2 + 6).setAlpha(1));
        }
        strings.forEach(string -> string.setAlpha(0.15));
    }

    /** The UFO rocks, and its puddle spreads a little each turn. */
    void leak() {
        entities.commitEntityState(0.5, ufo.setRotation(0.06, Curve.EASE_IN_AND_OUT));
        ufo.setRotation(0, Curve.EASE_IN_AND_OUT);
        puddle.setScale(puddle.getScaleX() + 0.04);
    }

    /** The eight fire together, and the UFO blows up. */
    void fire() {
        for (Square square : riflemen) {
            Line shot = line(x(square), y(square), 0xfff3b0, 7, Layer.EFFECTS).setAlpha(0);
            entities.commitEntityState(0.5, shot);
            entities.commitEntityState(0.65, shot.setX2(UFO_X).setY2(UFO_Y).setAlpha(1, Curve.IMMEDIATE));
            entities.commitEntityState(0.85, shot.setX(UFO_X).setY(UFO_Y).setAlpha(0));
        }
        Sprite blast = sprite("blast.png", UFO_X + 16, UFO_Y, Layer.EFFECTS).setScale(0);
        entities.commitEntityState(0.65, blast, ufo, puddle);
        entities.commitEntityState(0.8, blast.setScale(1.25, Curve.EASE_OUT), ufo.setAlpha(0));
        blast.setScale(0.8);
        puddle.setAlpha(0);
    }

    private void fall(Square square, int aside, double landed) {
        Sprite rifleman = rifleman(square, Look.PLACED).setX(x(square) + aside);
        entities.commitEntityState(0, rifleman.setY(y(square) - CELL).setScale(2.6).setAlpha(0));
        rifleman.setY(y(square), Curve.EASE_IN).setScale(1, Curve.EASE_IN).setAlpha(1, Curve.EASE_OUT);
        entities.commitEntityState(landed, rifleman);
    }

    /** Takes the square, and returns the shades of those that are no longer free. */
    private List<Sprite> occupy(Square square, Look look) {
        riflemen.add(square);
        List<Square> covered = free.stream().filter(square::covers).toList();
        free.removeAll(covered);
        covered.forEach(other -> describe(other, "Under a string of " + square));
        describe(square, look.description);
        return covered.stream().map(shades::get).toList();
    }

    private void describe(Square square, String state) {
        String text = String.format(Locale.ROOT, "%s\nSafe value %.6f\n%s", square, square.safeValue(), state);
        tooltips.setTooltipText(shades.get(square), text);
    }

    private Sprite rifleman(Square square, Look look) {
        return sprite(look.image, x(square), y(square), Layer.RIFLEMEN);
    }

    private Line string(Square square, Look look) {
        Line string = line(x(square), y(square), look.colour, 3, Layer.STRINGS);
        strings.add(string);
        return string;
    }

    /** Pulls both ends of a string to the rim of the basin. */
    private static Line stretch(Line string, Square square, int[] direction) {
        int ahead = reach(square, direction[0], direction[1]);
        int behind = reach(square, -direction[0], -direction[1]);
        return string
            .setX(x(square) - direction[0] * behind).setY(y(square) + direction[1] * behind)
            .setX2(x(square) + direction[0] * ahead).setY2(y(square) - direction[1] * ahead);
    }

    private static int reach(Square from, int across, int up) {
        int steps = 1;
        while (Square.BOARD.contains(new Square(from.file() + steps * across, from.rank() + steps * up))) {
            steps++;
        }
        return steps * CELL - CELL / 2;
    }

    private Line line(int x, int y, int colour, int width, Layer layer) {
        return put(layer, entities.createLine()).setX(x).setY(y).setX2(x).setY2(y)
            .setLineColor(colour).setLineWidth(width);
    }

    private Sprite sprite(String image, int x, int y, Layer layer) {
        return put(layer, entities.createSprite()).setImage(image).setAnchor(0.5).setX(x).setY(y);
    }

    private <T extends Entity<?>> T put(Layer layer, T entity) {
        layers.get(layer).add(entity);
        return entity;
    }

    /** Shows what joined a layer in this frame from the frame's start, not from its end. */
    void commitLayers() {
        layers.values().forEach(group -> entities.commitEntityState(0, group));
    }

    private static int x(Square square) {
        return LEFT + square.file() * CELL + CELL / 2;
    }

    private static int y(Square square) {
        return TOP + (Square.SIZE - 1 - square.rank()) * CELL + CELL / 2;
    }
}
