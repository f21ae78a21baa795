"""Recorded runs, told to a person and to a program."""

from datetime import datetime

from riflemen.host.terminal import columns
from riflemen.judge import report
from riflemen.kit.scores import mean_text
from riflemen.text import printable, shorten
from riflemen.workbench.history import History
from riflemen.workbench.records import GameRecord, Run
from riflemen.workbench.standing import Standing
from riflemen.workbench.standing_report import share_text, shares_json, standing_json, standing_text

LOSSES_LISTED = 20


def one_run_text(history: History, run: Run, *, is_whole: bool) -> list[str]:
    games, standing = _standing(history, run)
    lines = [*runs_table(history, [run]), "", report.count_line(standing.whole)]
    if run.lost < run.games and run.score is not None:
        lines += standing_text(standing, run.conditions)
    lines += report.metrics_lines(standing.whole)
    if lost := [match for match in games if not match.won]:
        lines += ["", "Lost games:", *_losses(history, run, lost, is_whole=is_whole)]
    return lines


def one_run_json(history: History, run: Run) -> dict[str, object]:
    games, standing = _standing(history, run)
    results = [_game_json(history, run, match, standing) for match in games]
    return run_json(run) | standing_json(standing) | {"results": results}


def _standing(history: History, run: Run) -> tuple[list[GameRecord], Standing]:
    games = history.games(run.number)
    standing = Standing(history.bests_against(run), run.scoring, history.game.sizes)
    for match in games:
        standing.add(match)
    return games, standing


def _game_json(
    history: History, run: Run, match: GameRecord, standing: Standing
) -> dict[str, object]:
    fields = match._asdict() | {"name": match.label, "share": standing.share(match)}
    del fields["scoring"]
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


def runs_table(history: History, runs: list[Run]) -> list[str]:
    rows = [["run", "started", "bot", "games", "lost", "mean score", "share", "note"]]
    for run in runs:
        started = f"{datetime.fromisoformat(run.started).astimezone():%Y-%m-%d %H:%M}"
        games = f"{run.games:,} of {run.planned:,}" if run.games < run.planned else f"{run.games:,}"
        figures = f"{run.lost:,}", mean_text(run.mean_score), share_text(run)
        oddities = [*run.conditions.oddities, *["other rules"] * (run.rules != history.game.rules)]
        remark = " ".join([run.note, *(f"({odd})" for odd in oddities)]).strip()
        rows.append([str(run.number), started, shorten(run.title, 60), games, *figures, remark])
    return columns(rows, "><<>>>><")


def run_json(run: Run) -> dict[str, object]:
    about = {name: getattr(run, name) for name in ("started", "bot", "note", "settings")}
    scale, is_crowded, place = run.conditions
    counts = {"planned": run.planned, "games": run.games, "failed": run.lost}
    conditions = {"time_scale": scale, "crowded": is_crowded, "place": place, "rules": run.rules}
    figures = {
        "score": run.score,
        "lower_is_better": run.scoring.lower_is_better,
        **shares_json(run),
    }
    return {"run": run.number, **about, **counts, **figures, **conditions}
