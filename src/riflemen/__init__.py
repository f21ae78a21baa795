"""Eight Riflemen. The public API is what kit, game, invasion, cover and tiling export."""

__version__ = "2.0.0"
