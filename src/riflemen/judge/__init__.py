"""Starting bots, the two engines, and running many games."""
