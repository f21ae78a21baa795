"""The workbench for any game: many matches, their history, comparison, tuning and ranking.

run    one bot's games on a list of cases, as the history keeps them
share  a score, as a part of the best ever recorded on its case
trial  one choice of settings, tried while tuning
"""
