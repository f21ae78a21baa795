"""Judge a bot on all 19,565 valid openings of the classic edition, started afresh for each.

Ctrl-C prints the results so far. Without --sandbox, a bot runs with your rights."""

from argparse import ArgumentParser
from collections import defaultdict

from riflemen.cli import flags
from riflemen.cli.choices import chosen_bot, chosen_executor, command_to_repeat
from riflemen.cli.flags import BotFlags, ExecutorFlags
from riflemen.cli.games import require_edition
from riflemen.errors import INTERRUPTED
from riflemen.game import Verdict
from riflemen.game.certify import LosingStreak, all_cases
from riflemen.game.edition import EDITION
from riflemen.host.terminal import BOLD, GREEN, RED, YELLOW, Progress, paint
from riflemen.judge import report
from riflemen.judge.batch import Match, in_turns, play_batch
from riflemen.judge.diagnosis import Diagnosis
from riflemen.judge.json_report import game_json, open_json_report, tally_json
from riflemen.judge.tally import Tally
from riflemen.kit.results import AnyResult
from riflemen.text import counted

EXAMPLES = """
  riflemen certify bot.py --quick
  riflemen certify bot.cpp -j 4 --json"""
LOSSES_SHOWN = 5


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, *flags.ONE_BOT, flags.CLASSIC_EDITION, flags.JOBS, flags.JSON)
    parser.add_argument(
        "--quick", action="store_true", help="only the 2,257 openings where the choice matters"
    )
    parser.add_argument(
        "--keep-going", action="store_true", help="do not stop after a long losing streak"
    )


def run(
    *,
    how: BotFlags,
    where: ExecutorFlags,
    game: str | None,
    quick: bool,
    keep_going: bool,
    json: bool,
) -> int:
    require_edition("classic", game)
    bot, cases = chosen_bot(how, EDITION), all_cases(quick=quick)
    tally, diagnosis, streak = Tally(), Diagnosis(EDITION, bot), LosingStreak()
    by_size: defaultdict[int, Tally] = defaultdict(Tally)  # of the opening
    shown: list[AnyResult] = []
    hints, stopped, status = [], "", None

    def hear(match: Match, result: AnyResult) -> None:
        by_size[len(match.case.setup)].count(result.ending.verdict, None)
        if not result.won and json:
            listing.add(game_json(EDITION, result))
        elif not result.won and len(shown) < LOSSES_SHOWN:
            shown.append(result)
        progress.update(tally.games / len(cases), tally.games, "game")

    listeners = [tally.hear, diagnosis.hear, hear]
    if not keep_going:
        listeners.append(streak.hear)
    with open_json_report() as listing:
        try:
            with chosen_executor(where, EDITION) as executor, Progress() as progress:
                play_batch(executor, in_turns([bot], cases, needs_stderr=False), *listeners)
            if tally.games < len(cases):
                stopped = f"the bot lost {streak.games} games in a row"
            hints = diagnosis.hints()
        except KeyboardInterrupt:
            stopped, status = "interrupted", INTERRUPTED
        if json:
            listing.print(_as_json(tally, by_size, len(cases), stopped) | {"hints": hints})
        else:
            _print_table(tally, by_size)
            _print_losses(shown, how)
            if hints:
                print(report.hints_text(hints, tally.games))
            print("", *_conclusion(tally, len(cases), stopped, quick, status), sep="\n")
    return status or (1 if tally.lost else 0)


def _as_json(
    tally: Tally, by_size: dict[int, Tally], planned: int, stopped: str
) -> dict[str, object]:
    return tally_json(EDITION, tally) | {
        "played": tally.games,
        "planned": planned,
        "complete": tally.games == planned,
        "stopped": stopped or None,
        "by_verdict": tally.verdicts,
        "by_n": {size: row.verdicts for size, row in by_size.items()},
        "slowest": tally.slowest and game_json(EDITION, tally.slowest),
    }


def _print_table(tally: Tally, by_size: dict[int, Tally]) -> None:
    verdicts = [one for one in Verdict if tally.verdicts[one] or one is Verdict.ACCEPTED]
    print(paint("  N" + "".join(f"{name:>12}" for name in ("played", *verdicts)), BOLD))
    for label, row in [*by_size.items(), ("all", tally)]:
        counts = [row.games, *(row.verdicts[verdict] for verdict in verdicts)]
        print(f"{label:>3}" + "".join(f"{count:>12,}" for count in counts))
    if tally.slowest:
        print(f"\nSlowest game: {tally.slowest.time_ms:.0f} ms, opening {tally.slowest.case.name}")


def _print_losses(losses: list[AnyResult], how: BotFlags) -> None:
    if losses:
        print(paint("\nSmallest lost openings:", BOLD))
    for result in losses:
        print(f"  {report.one_line(result)}")
        print(f"    {command_to_repeat(how, ExecutorFlags(), EDITION, result.case)}")


def _conclusion(
    tally: Tally, planned: int, stopped: str, quick: bool, status: int | None
) -> list[str]:
    won = f"{tally.won:,} of {counted(tally.games, 'game')}"
    if tally.games < planned:
        advice = "" if status == INTERRUPTED else " --keep-going plays them all."
        unplayed = f"{planned - tally.games:,} of {planned:,} openings were not played"
        lines = f"Not certified: won {won}.", f"Stopped early ({stopped}): {unplayed}.{advice}"
        return [paint(line, YELLOW) for line in lines]
    if tally.lost:
        return [paint(f"Not certified: won {won}.", RED)]
    if quick:
        return [paint(f"Won {won}. Without --quick, every opening is played.", GREEN)]
    return [paint(f"Certified: won {won}, which is every valid opening.", GREEN)]
