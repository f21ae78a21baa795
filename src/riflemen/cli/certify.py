"""Judge a bot on all 19,565 valid openings, started afresh for each.

Ctrl-C prints the results so far. A bot runs with your rights, not in a sandbox."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter

from riflemen.classic.certify import Tally, all_cases
from riflemen.classic.edition import EDITION
from riflemen.cli import report
from riflemen.cli.as_json import as_json
from riflemen.cli.options import Bot, add_bot, add_jobs, add_json, chosen_bot
from riflemen.errors import INTERRUPTED
from riflemen.game import Verdict
from riflemen.host.terminal import BOLD, GREEN, RED, YELLOW, Progress, paint
from riflemen.text import counted, printable

EXAMPLES = """
  riflemen certify bot.py --quick
  riflemen certify bot.cpp -j 4 --json"""
LOSSES_SHOWN = 5


def configure(parser: ArgumentParser) -> None:
    add_bot(parser)
    parser.add_argument(
        "--quick", action="store_true", help="only the 2,257 openings where the choice matters"
    )
    parser.add_argument(
        "--keep-going", action="store_true", help="do not stop after a long losing streak"
    )
    add_jobs(parser)
    add_json(parser)


def run(options: Namespace) -> int:
    bot = chosen_bot(options, EDITION)
    cases = all_cases(quick=options.quick)
    tally = Tally(bot.command, bot.limits, len(cases))
    status = None
    hints = []
    try:
        with Progress() as bar:
            tally.run(
                cases,
                options.jobs,
                options.keep_going,
                lambda played: bar.update(played / len(cases), played, "game"),
            )
        hints = tally.diagnosis.hints()
    except KeyboardInterrupt:
        tally.stopped, status = "interrupted", INTERRUPTED
    if options.json:
        print(json.dumps(_as_json(tally, hints)))
    else:
        _print(tally, bot, hints, quick=options.quick, interrupted=status is not None)
    return status or (1 if tally.lost else 0)


def _by_verdict(tally: Tally) -> Counter[Verdict]:
    return Counter(verdict for _, verdict in tally.counts.elements())


def _by_n(tally: Tally) -> dict[int, dict[Verdict, int]]:
    rows: dict[int, dict[Verdict, int]] = {}
    for (n, verdict), count in sorted(tally.counts.items()):
        rows.setdefault(n, {})[verdict] = count
    return rows


def _as_json(tally: Tally, hints: list[str]) -> dict[str, object]:
    return {
        "passed": tally.played - len(tally.lost),
        "failed": len(tally.lost),
        "played": tally.played,
        "planned": tally.planned,
        "complete": tally.played == tally.planned,
        "stopped": tally.stopped or None,
        "by_verdict": _by_verdict(tally),
        "by_n": _by_n(tally),
        "slowest": tally.slowest and as_json(EDITION, tally.slowest),
        "hints": hints,
        "games": [as_json(EDITION, game) for game in tally.lost],
    }


def _print(tally: Tally, bot: Bot, hints: list[str], *, quick: bool, interrupted: bool) -> None:
    totals = _by_verdict(tally)
    columns = [verdict for verdict in Verdict if totals[verdict] or verdict is Verdict.ACCEPTED]
    print(paint("  N" + "".join(f"{name:>12}" for name in ("played", *columns)), BOLD))
    for label, row in [*_by_n(tally).items(), ("all", totals)]:
        counts = [sum(row.values()), *(row.get(verdict, 0) for verdict in columns)]
        print(f"{label:>3}" + "".join(f"{count:>12,}" for count in counts))
    if tally.slowest:
        print(f"\nSlowest game: {tally.slowest.time_ms:.0f} ms, opening {tally.slowest.case.name}")
    if tally.lost:
        print(paint("\nSmallest lost openings:", BOLD))
    for game in tally.lost[:LOSSES_SHOWN]:
        print(f"  {report.one_line(game)}")
        print(f"    {printable(bot.shell_command(game.case))}")
    if hints:
        print(report.hints_text(hints, tally.played))

    score = f"{tally.played - len(tally.lost):,} of {counted(tally.played, 'game')}"
    if tally.played < tally.planned:
        advice = "" if interrupted else " --keep-going plays them all."
        unplayed = f"{tally.planned - tally.played:,} of {tally.planned:,} openings were not played"
        print(paint(f"\nNot certified: won {score}.", YELLOW))
        print(paint(f"Stopped early ({tally.stopped}): {unplayed}.{advice}", YELLOW))
    elif tally.lost:
        print(paint(f"\nNot certified: won {score}.", RED))
    elif quick:
        print(paint(f"\nWon {score}. Without --quick, every opening is played.", GREEN))
    else:
        print(paint(f"\nCertified: won {score}, which is every valid opening.", GREEN))
