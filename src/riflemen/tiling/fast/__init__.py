"""Two searches for big puzzles: the beam finds one tiling, and the sweep counts them all."""
