package com.codingame.game.view;

/** The kinds of rifleman. They differ in shape too, and the colours suit colour-blind eyes. */
enum Look {
    EARLY("early.png", 0xffb13b, "Arrived first"),
    PLACED("placed.png", 0x6cc7ff, "Placed by you");

    final String image;
    final int colour;
    final String description;

    Look(String image, int colour, String description) {
        this.image = image;
        this.colour = colour;
        this.description = description;
    }
}
