"""Ranking a class.

download    a folder or a zip with the files of a whole class
submission  one student's part of it
entrant     a student or a named bot, with its built bot or the reason why it has none
"""
