"""A leaderboard of many bots on the same cases: its table, and the files that show it."""
