"""Tiling puzzles, solved as exact cover.

shape       squares, each with a colour or none, moved up against the top-left corner
pose        a piece's shape after a turn, or after a flip and a turn
placement   a pose at one place on the board
kind        the pieces that are identical, which are never told apart
tiling      placements that use every piece and fill the board
"""
