"""Eight Riflemen. The public API is what `riflemen.game` and `riflemen.cover` export."""

__version__ = "1.0.0"
