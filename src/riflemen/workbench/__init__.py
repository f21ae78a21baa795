"""The workbench for a scored edition: many seeds, their history, comparison and tuning.

run    one bot's games on a list of seeds, as the history keeps them
share  a score, as a part of the best ever recorded on its field
trial  one choice of settings, tried while tuning
"""
