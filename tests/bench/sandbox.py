"""What the sandbox adds to a game, and how much of that falls on the bot's clock."""

import statistics
import sys
import time

from timing import HERE, ROOT, finish, report

from riflemen.game.edition import EDITION
from riflemen.judge.batch import Match
from riflemen.judge.bot import bot_from_file
from riflemen.judge.match import play
from riflemen.judge.sandbox import Sandbox
from riflemen.kit.refereeing import Limits, Verdict

GAMES = 150
CASE, LIMITS = EDITION.opening_case("B5 C8 D6 E3 F7 G2 H4"), Limits(10_000, 10_000)


def game(bot):
    """Milliseconds in all, and on the bot's clock."""
    began = time.perf_counter()
    result = play(EDITION, Match(bot._replace(one_core=True), CASE, needs_stderr=False))
    if result.ending.verdict is not Verdict.ACCEPTED:
        sys.exit(f"{bot.name} did not win: {result.ending.message}")
    return (time.perf_counter() - began) * 1000, result.transcript.time_ms


def compare(language, path):
    """The two take turns, so that load hits them alike."""
    bots = [bot_from_file(path.name, path, LIMITS, print, sandbox=s) for s in (None, Sandbox())]
    pairs = [[game(bot) for bot in bots] for _ in range(GAMES)]
    for index, (what, goal) in enumerate([("a game", 15), ("the bot's time", 1)]):
        bare, inside = (statistics.median(pair[side][index] for pair in pairs) for side in (0, 1))
        title = f"ms that the sandbox adds to {what}, {language}"
        report(title, max(0, inside - bare), at_most=goal, detail=f"{bare:.1f} ms, {inside:.1f} ms")


if __name__ == "__main__":
    compare("C", HERE / "bot.c")
    compare("Python", ROOT / "bots/reference.py")
    finish()
