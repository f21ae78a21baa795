"""What a game is written against. A game in one Python file needs only these three names.

game     the rules: a function that is given a player and a case, and ends in a score or a loss
player   the judge's side of one running bot
case     what a game starts from, such as a seed
match    one bot on one case
"""

from riflemen.kit.player import Lost, NoAnswer, Player

__all__ = ["Lost", "NoAnswer", "Player"]
