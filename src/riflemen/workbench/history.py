"""The recorded runs, and the trials of each tuning."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from riflemen.errors import InputError
from riflemen.judge.bot import Bot
from riflemen.kit.game import Game
from riflemen.kit.results import AnyCase, Case
from riflemen.text import INPUT_FILES, printable
from riflemen.workbench import database
from riflemen.workbench.records import Conditions, FieldKey, GameRecord, RecordedAnswer, Run, Trial

# A game is measured against its field's record, and against the best under its run's conditions.
_MEASURED = """
runs LEFT JOIN games ON run = number
LEFT JOIN bests AS record ON (record.field, record.time_scale, record.crowded) = (games.field, 1, 0)
LEFT JOIN bests AS alike ON (alike.time_scale, alike.crowded) = (runs.time_scale, runs.crowded)
    AND alike.field = CASE WHEN runs.time_scale != 1 OR runs.crowded THEN games.field END
"""  # CASE spares a usual run the second look-up
_BEST = "CASE WHEN alike.best > ifnull(record.best, 0) THEN alike.best ELSE record.best END"
_RIVALS = "ifnull(record.scorers, 0) + ifnull(alike.scorers, 0) - (score > 0)"
_RUNS = f"""
SELECT number, started, bot, note, settings, planned, runs.time_scale, runs.crowded, place,
    count(score), ifnull(sum(verdict != 'accepted'), 0), ifnull(sum(score), 0),
    total(1.0 * score / {_BEST}), count(CASE WHEN {_RIVALS} > 0 THEN 1 END),
    count(CASE WHEN score > 0 AND {_RIVALS} = 0 THEN 1 END)
FROM {_MEASURED} WHERE number <= ? GROUP BY number ORDER BY number DESC LIMIT ?"""
_FIELD = "(SELECT id FROM fields WHERE seed IS :seed AND digest = :field)"
_ADD = (
    "INSERT OR IGNORE INTO fields VALUES (NULL, :seed, :field, :family, :squares, :name, :input)",
    f"INSERT INTO games VALUES (:run, {_FIELD}, :verdict, :score, :time_ms, :metrics)",
    f"INSERT INTO answers VALUES (:run, {_FIELD}, :line, :message, :stderr)",
    f"""INSERT INTO bests SELECT {_FIELD}, time_scale, crowded, :score, 1
    FROM runs WHERE number = :run AND :score > 0 ON CONFLICT (field, time_scale, crowded)
    DO UPDATE SET best = max(best, :score), scorers = scorers + 1""",
)
_TRIAL = "settings, scores, verdicts, won_on_replay, state, id"
LAST = 2**63 - 1


class Entry(NamedTuple):
    run: int
    match: GameRecord
    answer: RecordedAnswer
    input: str = ""  # of a case that no seed gives back


class SearchKey(NamedTuple):
    digest: str  # of all that makes two trials comparable
    attempt: int  # rises with each fresh start


class History:
    """Any thread may use it. No query is left open, since that would hold up other commands."""

    def __init__(self, connection: sqlite3.Connection, path: Path, is_kept: bool) -> None:
        self._database, self._lock = connection, threading.Lock()
        self.path, self.is_kept = path, is_kept
        self.unkept_runs: set[int] = set()  # that a later command will not find whole

    def begin(self, bot: Bot, planned: int, conditions: Conditions, note: str) -> int:
        """The new run's number."""
        started = datetime.now(UTC).isoformat(timespec="seconds")
        about = started, printable(bot.name), printable(note), json.dumps(bot.settings)
        key = bot.source and bot.source.digest
        with self._writing() as execute:
            if bot.source:
                execute(
                    "INSERT OR IGNORE INTO sources VALUES (NULL, ?, ?)", (key, bot.source.joined)
                )
            number: int = execute(
                "INSERT INTO runs VALUES"
                " (NULL, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT id FROM sources WHERE digest = ?))",
                (*about, planned, *conditions, key),
            ).lastrowid
        if not self.is_kept:
            self.unkept_runs.add(number)
        return number

    def add(self, entries: Iterable[Entry]) -> None:
        with self._writing() as execute:
            for run, match, answer, text in entries:
                values = {**match._asdict(), **answer._asdict(), "run": run, "input": text}
                values["metrics"] = json.dumps(match.metrics)
                for statement in _ADD:
                    execute(statement, values)

    def runs(self, most: int = LAST, up_to: int = LAST) -> list[Run]:
        """The latest ones, oldest first."""
        found = []
        for number, started, bot, note, settings, planned, *rest in self._ask(_RUNS, up_to, most):
            conditions = Conditions(rest[0], bool(rest[1]), rest[2])
            about = number, started, bot, note, json.loads(settings), planned
            games, lost, score, shares, rivalled, own_bests = rest[3:]
            # A game that scored and has no rival is its own best, with a share of 1.
            means = shares / max(games, 1), rivalled, (shares - own_bests) / max(rivalled, 1)
            found.append(Run(*about, conditions, games, lost, score, *means))
        return found[::-1]

    def run(self, number: int) -> Run:
        found = self.runs(1, number)
        if not found or found[0].number != number:
            raise InputError(f"there is no run {number} in {self.path}; `riflemen runs` lists them")
        return found[0]

    def number_of(self, run: Run) -> int | None:
        """By which a later command finds the run, if it can."""
        return None if run.number in self.unkept_runs else run.number

    def games(self, run: int) -> list[GameRecord]:
        query = """SELECT seed, digest, family, squares, verdict, score, time_ms, name, metrics
            FROM games JOIN fields ON fields.id = field WHERE run = ?"""
        rows = self._ask(query, run)
        games = (GameRecord._make([*row, json.loads(metrics)]) for *row, metrics in rows)
        return sorted(games, key=GameRecord.order)

    def bests_to_beat(self, seeds: Iterable[int], conditions: Conditions) -> dict[FieldKey, int]:
        """For a run that is about to begin: on each field where another has scored."""
        query = """SELECT digest, max(best) FROM fields JOIN bests ON field = id WHERE seed = ?
            AND (time_scale, crowded) IN (VALUES (1, 0), (?, ?)) GROUP BY digest"""
        like = conditions.time_scale, conditions.is_crowded
        with self._lock, database.explained(self.path), self._database:
            self._database.execute("BEGIN")  # or each query would lock the file anew
            return {
                (seed, digest): best
                for seed in seeds
                for digest, best in self._database.execute(query, (seed, *like))
            }

    def bests_against(self, run: int) -> dict[FieldKey, int]:
        """For a recorded run: on each of its fields where another has scored."""
        query = f"""SELECT seed, digest, {_BEST} FROM {_MEASURED}
            JOIN fields ON fields.id = games.field WHERE number = ? AND {_RIVALS} > 0"""
        return {(seed, digest): best for seed, digest, best in self._ask(query, run)}

    def answer(self, run: int, match: GameRecord) -> RecordedAnswer | None:
        query = """SELECT line, message, stderr FROM answers JOIN fields ON fields.id = field
            WHERE run = ? AND seed IS ? AND digest = ?"""
        return next((RecordedAnswer(*row) for row in self._ask(query, run, *match.key)), None)

    def case(self, game: Game, match: GameRecord) -> AnyCase:
        """Of a recorded game. Its seed gives another field if the generator has been edited."""
        if match.seed is not None:
            return game.seed_case(match.seed)
        query = "SELECT input FROM fields WHERE seed IS NULL AND digest = ?"
        [(text,)] = self._ask(query, match.field)
        return Case(match.name, game.parse(text.strip()))

    def best_answer(self, seed: int, field: str, up_to: int) -> str | None:
        """The answer that held a field's record after this run, if any did."""
        query = f"""SELECT line FROM runs
            CROSS JOIN games ON games.run = number AND games.field = {_FIELD}
            JOIN answers USING (run, field)
            WHERE number <= :up_to AND time_scale = 1 AND NOT crowded AND score > 0
            ORDER BY score DESC LIMIT 1"""
        with self._lock, database.explained(self.path):
            found = self._database.execute(query, {"seed": seed, "field": field, "up_to": up_to})
            return next((line for (line,) in found.fetchall()), None)

    def source(self, run: int) -> bytes | None:
        query = "SELECT data FROM runs JOIN sources ON id = source WHERE number = ?"
        return next((data for (data,) in self._ask(query, run)), None)

    def holds_source(self, data: bytes) -> bool:
        return bool(self._ask("SELECT 1 FROM sources WHERE data = ?", data))

    def search_key(self, digest: str, *, is_fresh: bool) -> SearchKey:
        [(latest,)] = self._ask("SELECT max(attempt) FROM trials WHERE search = ?", digest)
        if latest is None:
            return SearchKey(digest, 0)
        return SearchKey(digest, latest + 1 if is_fresh else latest)

    def save_trials(self, search: SearchKey, trials: Iterable[Trial]) -> None:
        statement = f"REPLACE INTO trials (search, attempt, {_TRIAL}) VALUES (?,?,?,?,?,?,?,?)"
        with self._writing() as execute:
            for trial in trials:
                lists = map(json.dumps, (trial.settings, trial.scores, trial.verdicts))
                values = *search, *lists, trial.won_on_replay, trial.state, trial.id
                trial.id = execute(statement, values).lastrowid

    def trials(self, search: SearchKey) -> list[Trial]:
        query = f"SELECT {_TRIAL} FROM trials WHERE search = ? AND attempt = ? ORDER BY id"
        found = []
        for settings, scores, verdicts, *rest in self._ask(query, *search):
            found.append(trial := Trial(json.loads(settings)))
            trial.scores, trial.verdicts = json.loads(scores), json.loads(verdicts)
            trial.won_on_replay, trial.state, trial.id = rest
        return found

    def _ask(self, query: str, *values: object) -> list[Any]:
        with self._lock, database.explained(self.path):
            return self._database.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[Callable[..., Any]]:
        with self._lock, database.explained(self.path), database.transaction(self._database):
            yield self._database.execute


def protected_path(game: Game) -> Path:
    """The history's file. From now on, no output of this command may replace it."""
    path = database.history_path("history.sqlite")
    INPUT_FILES.add(path)
    return path


@contextmanager
def open_history(game: Game, announce: Callable[[str], None], *, writes: bool) -> Iterator[History]:
    path, obstacle = protected_path(game), ""
    with database.explained(path):
        if writes:
            connection, obstacle = database.open_for_writing(path)
        else:
            connection = database.open_for_reading(path)
    if obstacle:
        announce(f"Note: this is not recorded, since {path} cannot be written: {obstacle}.")
        announce("RIFLEMEN_HISTORY names another folder for it.")
    with closing(connection):
        yield History(connection, path, is_kept=not obstacle)
