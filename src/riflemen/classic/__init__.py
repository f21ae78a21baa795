"""The classic edition: all that knows the 8x8 game, beyond its rules in `riflemen.game`."""
