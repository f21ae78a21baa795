"""The workbench for Invasion: many seeds, their history, comparison and tuning.

player    a bot as it was when the command began, with its settings
settings  environment variables that the bot reads
table     where games are played: these cores, the toolkit or a cluster
run       one player's games on a list of seeds, as the history keeps them
share     a score, as a part of the best ever recorded on its field
trial     one choice of settings, tried while tuning
"""
