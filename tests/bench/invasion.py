"""Invasion: the judge's cost, the sample bots' strength, and with --hard how hard the game is."""

import argparse
import subprocess
import sys
import timeit
from statistics import median

from timing import HERE, ROOT, command_for, finish, report

from riflemen.invasion import Field, Verdict, judge, parse_field
from riflemen.invasion.best import best_known
from riflemen.invasion.families import FAMILIES
from riflemen.invasion.generator import draw
from riflemen.invasion.ground import Dice
from riflemen.judge import match
from riflemen.judge.batch import Match
from riflemen.judge.bot import bot_from_file
from riflemen.kit.results import Case

sys.path.append(str(ROOT / "tools"))
from invasion_table import INVASION, shipped_tests

USUAL_MS = 1600  # annealing's own budget
FOLDER = INVASION.folder(ROOT)
TESTS = {number: test.field for number, test in shipped_tests(ROOT).items()}


def score(bot, field):
    result = match.play(INVASION, Match(bot, Case("", field)))
    if not result.won:
        sys.exit(f"{bot.name} lost: {result.ending.message}")
    return result.ending.score


def judge_cost():
    """The slowest family to draw, and the most riflemen that a field holds, all among UFOs."""
    [bot] = command_for(HERE / "empty_line.c", print)
    full = Field(64, 64, 0, (".U" * 32, "U" * 64) * 32)
    line = ";".join(f"R {x} {y}" for x, y in full.squares("."))
    assert judge(full, line).verdict == Verdict.ACCEPTED
    data = full.text.encode()
    jobs = {
        "bare": lambda: subprocess.run([bot], input=data, capture_output=True, check=True),
        "judge": lambda: judge(full, line),
        **{name: lambda name=name: draw(name, 64, 64, 0, Dice(b"")).text for name in FAMILIES},
    }
    rounds = [
        {name: timeit.timeit(job, number=1) for name, job in jobs.items()} for _ in range(200)
    ]
    ms = {name: 1000 * min(times[name] for times in rounds) for name in jobs}
    drawing = max(ms[name] for name in FAMILIES)
    detail = f"{drawing:.2f} ms + {ms['judge']:.2f} ms, {ms['bare']:.2f} ms"
    ratio = (drawing + ms["judge"]) / ms["bare"]
    report("generate and judge 64x64 / start a C bot", ratio, at_most=10, detail=detail)


def five_runs(bot, field):
    return sorted(score(bot, field) for _ in range(5))


def strength(players):
    field = parse_field((HERE / "invasion-64.txt").read_text())
    for name, goal in (("reference", 455), ("annealing", 522)):
        scores = five_runs(players[name], field)
        what = f"{name} on invasion-64.txt, thousands, median of 5"
        report(
            what, median(scores) / 1000, at_least=goal, detail=f"{scores[0]:,} to {scores[-1]:,}"
        )


def ladder(players):
    fields = TESTS.values()
    scores = {name: [score(bot, f) for f in fields] for name, bot in players.items()}
    best = [best_known(FOLDER, field) for field in fields]
    for name, points in scores.items():
        shares = sorted(100 * ours / known for ours, known in zip(points, best, strict=True))
        detail = f"{shares[0]:.1f} to {shares[-1]:.1f}"
        report(f"{name}, % of the best known, median test", median(shares), detail=detail)
    sums = {name: sum(points) for name, points in scores.items()} | {"best known": sum(best)}
    for lower, higher in zip(sums, list(sums)[1:], strict=False):
        detail = f"{sums[higher]:,}, {sums[lower]:,}"
        what = f"{higher} / {lower}, summed over the tests"
        report(what, sums[higher] / sums[lower], at_least=1.001, detail=detail)


def hardness(bot):
    gains = []
    for number, field in TESTS.items():
        usual = median(five_runs(bot, field))
        long = score(bot.given({"TIME_MS": str(30 * USUAL_MS)}), field)
        gains.append(100 * (long / usual - 1))
        detail = f"{usual:,}, {long:,}"
        report(f"test{number}: % gained by 30 times the time", gains[-1], detail=detail)
    hard = sum(gain >= 0.5 for gain in gains)
    report(f"tests of {len(gains)} that gain 0.5% or more", hard, at_least=-(-2 * len(gains) // 3))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hard", action="store_true", help="only the hardness: 15 minutes")
    options = parser.parse_args()
    limits = INVASION.limits.scaled(100)  # the bots keep their own time
    paths = [FOLDER / "bots" / name for name in ("greedy.py", "reference.py", "annealing.cpp")]
    players = {path.stem: bot_from_file(path.stem, path, limits, print) for path in paths}
    if options.hard:
        hardness(players["annealing"])
    else:
        judge_cost()
        strength(players)
        ladder(players)
    finish()


if __name__ == "__main__":
    main()
