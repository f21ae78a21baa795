"""List the recorded runs, show one in full, or give back the source of its bot.

Runs are kept in .riflemen/ under this folder, or in the folder that RIFLEMEN_HISTORY names."""

import json
import sys
from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from riflemen.cli import flags
from riflemen.cli.games import chosen_game
from riflemen.cli.outputs import write_output
from riflemen.cli.run_report import share_text, shares_json, standing_json, standing_text
from riflemen.errors import InputError
from riflemen.host.terminal import columns, note
from riflemen.judge import report
from riflemen.kit.game import Game
from riflemen.text import printable, printable_lines, shorten
from riflemen.workbench.history import LAST, History, open_history
from riflemen.workbench.records import GameRecord, Run
from riflemen.workbench.standing import Standing

LOSSES_LISTED = 20
EXAMPLES = """
  riflemen runs
  riflemen runs 3
  riflemen runs --source 3 -o old.cpp"""


def configure(parser: ArgumentParser) -> None:
    number = flags.whole_number(1, LAST)
    parser.add_argument("run", nargs="?", type=number, metavar="RUN", help="show this run in full")
    parser.add_argument(
        "--last", type=number, default=LAST, metavar="N", help="list only the last N"
    )
    parser.add_argument("--source", type=number, metavar="RUN", help="print this run's source")
    output = flags.OUTPUT.but(metavar="FILE", help="write the source to this file")
    flags.add(parser, output, flags.SCORED_EDITION, flags.JSON)
    parser.add_argument(
        "-v",
        "--verbose",
        action="store_true",
        help="show all of RUN's losses, with their whole stderr",
    )


def run(options: Namespace) -> int:
    if options.output and not options.source:
        raise InputError("-o writes a run's source: add --source RUN")
    if options.source and (options.run or options.json):
        raise InputError("--source gives one file as it was: it takes no --json or second run")
    game = chosen_game(options.game, needs_seeds=True)
    with open_history(game, note, writes=False) as history:
        if options.source:
            _give_source(history, history.run(options.source), options.output)
        elif options.run:
            _show(game, history, history.run(options.run), options)
        elif options.json:
            print(json.dumps({"runs": [_as_json(one) for one in history.runs(options.last)]}))
        elif runs := history.runs(options.last):
            print(*_table(runs), sep="\n")
        else:
            print(f"No run is recorded in {printable(str(history.path))}.")
            print("`riflemen play BOT --seeds 1-20` records one.")
    return 0


def _give_source(history: History, run: Run, output: Path | None) -> None:
    data = history.source(run.number)
    if data is None:
        raise InputError(f"run {run.number} has no source: {run.bot} was not a source file")

    def is_later_work(path: Path) -> str:
        return "" if history.holds_source(path.read_bytes()) else "no recorded run has its text"

    if output:
        write_output(output, data, is_later_work)
    elif sys.stdout.isatty():
        print(*printable_lines(data.decode(errors="replace")), sep="\n")
    else:
        sys.stdout.buffer.write(data)


def _show(game: Game, history: History, run: Run, options: Namespace) -> None:
    games = history.games(run.number)
    standing = Standing(history.bests_against(run.number), game.sizes)
    for match in games:
        standing.add(match)
    if options.json:
        results = [_game_json(history, run, match, standing) for match in games]
        print(json.dumps(_as_json(run) | standing_json(standing) | {"results": results}))
        return
    lines = [*_table([run]), "", report.count_line(standing.whole)]
    if run.lost < run.games:
        lines += standing_text(standing, run.conditions)
    lines += report.metrics_lines(standing.whole)
    if lost := [match for match in games if not match.won]:
        lines += ["", "Lost games:", *_losses(history, run, lost, is_whole=options.verbose)]
    print(*lines, sep="\n")


def _game_json(
    history: History, run: Run, match: GameRecord, standing: Standing
) -> dict[str, object]:
    fields = match._asdict() | {"name": match.label, "share": standing.share(match)}
    if not match.won and (answer := history.answer(run.number, match)):
        fields |= {"message": answer.message, "stderr": answer.stderr}
    return fields


def _losses(history: History, run: Run, lost: list[GameRecord], *, is_whole: bool) -> list[str]:
    """Why each was lost."""
    listed = lost if is_whole else lost[:LOSSES_LISTED]
    lines, last_stderr = [], ""
    for match in listed:
        answer = history.answer(run.number, match)
        assert answer  # it was recorded together with the game
        lines.append(printable(f"  {match.label}: {match.verdict}. {answer.message}"))
        stderr = report.stderr_lines(answer.stderr, is_whole=is_whole)
        if stderr and answer.stderr == last_stderr:
            stderr = ["(the same stderr)"]
        lines += [f"      {line}" for line in stderr]
        last_stderr = answer.stderr
    if len(listed) < len(lost):
        lines.append(f"  and {len(lost) - len(listed):,} more, which -v shows")
    return lines


def _table(runs: list[Run]) -> list[str]:
    rows = [["run", "started", "bot", "games", "lost", "mean score", "share", "note"]]
    for run in runs:
        started = f"{datetime.fromisoformat(run.started).astimezone():%Y-%m-%d %H:%M}"
        games = f"{run.games:,} of {run.planned:,}" if run.games < run.planned else f"{run.games:,}"
        figures = f"{run.lost:,}", f"{run.score / max(run.games, 1):,.0f}", share_text(run)
        remark = " ".join([run.note, *(f"({odd})" for odd in run.conditions.oddities)]).strip()
        rows.append([str(run.number), started, shorten(run.title, 60), games, *figures, remark])
    return columns(rows, "><<>>>><")


def _as_json(run: Run) -> dict[str, object]:
    about = {name: getattr(run, name) for name in ("started", "bot", "note", "settings")}
    scale, is_crowded, place = run.conditions
    counts = {"planned": run.planned, "games": run.games, "failed": run.lost}
    conditions = {"time_scale": scale, "crowded": is_crowded, "place": place}
    figures = {"score": run.score, **shares_json(run)}
    return {"run": run.number, **about, **counts, **figures, **conditions}
