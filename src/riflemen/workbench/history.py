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
from riflemen.kit.scores import Scoring
from riflemen.text import printable
from riflemen.workbench import database
from riflemen.workbench.records import Conditions, FieldKey, GameRecord, RecordedAnswer, Run, Trial

# A run's games, each with its field's record and the count of the runs that scored there.
_WITH_RECORDS = """SELECT games.field, verdict, score, points, scorers FROM games LEFT JOIN bests
    ON (bests.field, rules, time_scale, crowded) = (games.field, :rules, 1, 0) WHERE run = :run"""
# A run that sets no record is also measured against the runs under its own conditions.
_WITH_RUNS_ALIKE = f"""SELECT own.field, verdict, score,
        iif(own.points IS NULL OR alike.points > own.points, alike.points, own.points) AS points,
        ifnull(own.scorers, 0) + ifnull(alike.scorers, 0) AS scorers
    FROM ({_WITH_RECORDS}) AS own LEFT JOIN bests AS alike
    ON (alike.field, rules, time_scale, crowded) = (own.field, :rules, :time_scale, :is_crowded)"""
_SCORED = "(score IS NOT NULL AND score IS NOT :losing)"
_RUNS = """SELECT number, started, bot, note, settings, planned, time_scale, crowded, place, rules,
    lower_is_better FROM runs WHERE number <= ? ORDER BY number DESC LIMIT ?"""
# As in Standing. The LIMIT makes SQLite work out each share once.
_SUMS = f"""
SELECT count(*), total(lost), total(score), avg(score), avg(share),
    count(share) FILTER (WHERE rivalled), ifnull(avg(share) FILTER (WHERE rivalled), 0)
FROM (
    SELECT verdict != 'accepted' AS lost, score, scorers > {_SCORED} AS rivalled, CASE
        WHEN score > 0 AND points > 0 AND :sign > 0 THEN 1.0 * score / points
        WHEN score > 0 AND points < 0 AND :sign < 0 THEN -1.0 * points / score
        WHEN verdict != 'accepted' AND :sign * points > 0 THEN 0 ELSE :losing
    END AS share FROM measured LIMIT -1)"""
_FIELD = "(SELECT id FROM fields WHERE seed IS :seed AND digest = :field)"
_ADD = (
    "INSERT OR IGNORE INTO fields VALUES (NULL, :seed, :field, :family, :squares, :name, :input)",
    f"INSERT INTO games VALUES (:run, {_FIELD}, :verdict, :score, :time_ms, :metrics)",
    f"INSERT INTO answers VALUES (:run, {_FIELD}, :line, :message, :stderr)",
    f"""INSERT INTO bests SELECT {_FIELD}, rules, time_scale, crowded, :points, 1
    FROM runs WHERE number = :run AND :sets_record ON CONFLICT (field, rules, time_scale, crowded)
    DO UPDATE SET points = max(points, :points), scorers = scorers + 1""",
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

    def __init__(
        self, connection: sqlite3.Connection, game: Game, path: Path, is_kept: bool
    ) -> None:
        self.game = game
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
                " (NULL, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT id FROM sources WHERE digest = ?), ?, ?)",
                (*about, planned, *conditions, key, self.game.rules, self.game.lower_is_better),
            ).lastrowid
        if not self.is_kept:
            self.unkept_runs.add(number)
        return number

    def add(self, entries: Iterable[Entry]) -> None:
        with self._writing() as execute:
            for run, match, answer, text in entries:
                values = {**match._asdict(), **answer._asdict(), "run": run, "input": text}
                values["metrics"] = json.dumps(match.metrics)
                values["points"] = self.game.scoring.points(match.score)
                values["sets_record"] = match.score not in (None, self.game.losing_score)
                for statement in _ADD:
                    execute(statement, values)

    def runs(self, most: int = LAST, up_to: int = LAST) -> list[Run]:
        """The latest ones, oldest first."""
        found = []
        for row in self._ask(_RUNS, up_to, most)[::-1]:
            *about, settings, planned, scale, is_crowded, place, rules, lower = row
            conditions = Conditions(scale, bool(is_crowded), place)
            scoring = Scoring(bool(lower), self.game.losing_score)
            # One query for all runs would sort every game, to group them.
            [sums] = self._measure(_SUMS, row[0], conditions, rules, scoring)
            games, lost, total, mean, *shares = sums
            total = int(total) if total.is_integer() else total
            score = scoring.losing_score if mean is None else total
            how = json.loads(settings), planned, conditions, rules, scoring
            found.append(Run._make([*about, *how, games, int(lost), score, mean, *shares]))
        return found

    def run(self, number: int) -> Run:
        found = self.runs(1, number)
        if not found or found[0].number != number:
            raise InputError(f"there is no run {number} in {self.path}; `riflemen runs` lists them")
        return found[0]

    def number_of(self, run: Run) -> int | None:
        """By which a later command finds the run, if it can."""
        return None if run.number in self.unkept_runs else run.number

    def games(self, run: int) -> list[GameRecord]:
        query = """SELECT seed, digest, family, squares, verdict, score, time_ms, name, metrics,
            lower_is_better FROM games JOIN fields ON fields.id = field JOIN runs ON number = run
            WHERE run = ?"""
        losing = self.game.losing_score
        games = (
            GameRecord._make([*row, json.loads(metrics), Scoring(bool(lower), losing)])
            for *row, metrics, lower in self._ask(query, run)
        )
        return sorted(games, key=GameRecord.order)

    def bests_to_beat(
        self, seeds: Iterable[int | None], conditions: Conditions
    ) -> dict[FieldKey, float]:
        """For a run that is about to begin: on each field where another has scored."""
        query = """SELECT digest, max(points) FROM fields JOIN bests ON field = id WHERE seed IS ?
            AND rules = ? AND (time_scale, crowded) IN (VALUES (1, 0), (?, ?)) GROUP BY digest"""
        like = self.game.rules, conditions.time_scale, conditions.is_crowded
        with self._lock, database.explained(self.path), self._database:
            self._database.execute("BEGIN")  # or each query would lock the file anew
            return {
                (seed, digest): self.game.scoring.points(points)  # which is its own inverse
                for seed in seeds
                for digest, points in self._database.execute(query, (seed, *like))
            }

    def bests_against(self, run: Run) -> dict[FieldKey, float]:
        """For a recorded run: on each of its fields where another has scored."""
        query = f"""SELECT seed, digest, :sign * points FROM measured JOIN fields ON id = field
            WHERE scorers > {_SCORED}"""
        found = self._measure(query, run.number, run.conditions, run.rules, run.scoring)
        return {(seed, digest): best for seed, digest, best in found}

    def answer(self, run: int, match: GameRecord) -> RecordedAnswer | None:
        query = """SELECT line, message, stderr FROM answers JOIN fields ON fields.id = field
            WHERE run = ? AND seed IS ? AND digest = ?"""
        return next((RecordedAnswer(*row) for row in self._ask(query, run, *match.key)), None)

    def case(self, match: GameRecord) -> AnyCase:
        """Of a recorded game. Its seed gives another field if the generator has been edited."""
        if match.seed is not None:
            return self.game.seed_case(match.seed)
        query = "SELECT input FROM fields WHERE seed IS NULL AND digest = ?"
        [(text,)] = self._ask(query, match.field)
        return Case(match.name, self.game.parse(text))

    def best_answer(self, seed: int, field: str, up_to: int) -> str | None:
        """The answer that held a field's record after this run, if any did."""
        query = f"""SELECT line FROM runs
            CROSS JOIN games ON games.run = number AND games.field = {_FIELD}
            JOIN answers USING (run, field)
            WHERE number <= :up_to AND time_scale = 1 AND NOT crowded AND rules = :rules
                AND {_SCORED}
            ORDER BY (1 - 2 * lower_is_better) * score DESC LIMIT 1"""
        values = {"rules": self.game.rules, "losing": self.game.losing_score}
        found = self._ask(query, seed=seed, field=field, up_to=up_to, **values)
        return next((line for (line,) in found), None)

    def source(self, run: int) -> bytes | None:
        query = "SELECT data FROM runs JOIN sources ON id = source WHERE number = ?"
        return next((data for (data,) in self._ask(query, run)), None)

    def search_key(self, digest: str, *, is_fresh: bool) -> SearchKey:
        query = "SELECT max(attempt) FROM trials WHERE search = ? AND rules = ?"
        [(latest,)] = self._ask(query, digest, self.game.rules)
        if latest is None:
            return SearchKey(digest, 0)
        return SearchKey(digest, latest + 1 if is_fresh else latest)

    def save_trials(self, search: SearchKey, trials: Iterable[Trial]) -> None:
        statement = (
            f"REPLACE INTO trials (search, attempt, rules, {_TRIAL}) VALUES (?,?,?,?,?,?,?,?,?)"
        )
        with self._writing() as execute:
            for trial in trials:
                lists = map(json.dumps, (trial.settings, trial.scores, trial.verdicts))
                rest = trial.won_on_replay, trial.state, trial.id
                trial.id = execute(statement, (*search, self.game.rules, *lists, *rest)).lastrowid

    def trials(self, search: SearchKey) -> list[Trial]:
        """Two commands may have tried the same settings. The trial that came furthest counts."""
        query = (
            f"SELECT {_TRIAL} FROM trials WHERE (search, attempt, rules) = (?, ?, ?) ORDER BY id"
        )
        found: dict[frozenset[object], Trial] = {}
        for settings, scores, verdicts, *rest in self._ask(query, *search, self.game.rules):
            trial = Trial(json.loads(settings), self.game.scoring)
            trial.scores, trial.verdicts = json.loads(scores), json.loads(verdicts)
            trial.won_on_replay, trial.state, trial.id = rest
            key = frozenset(trial.settings.items())
            found[key] = max(found.get(key, trial), trial, key=lambda one: len(one.scores))
        return list(found.values())

    def _measure(
        self, query: str, run: int, how: Conditions, rules: str, scoring: Scoring
    ) -> list[Any]:
        """`query` reads that run's games from the table `measured`."""
        query = f"WITH measured AS ({_WITH_RUNS_ALIKE if how.oddities else _WITH_RECORDS}) {query}"
        sign, losing = scoring.points(1), scoring.losing_score
        return self._ask(query, run=run, rules=rules, sign=sign, losing=losing, **how._asdict())

    def _ask(self, query: str, *values: object, **named: object) -> list[Any]:
        with self._lock, database.explained(self.path):
            return self._database.execute(query, named or values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[Callable[..., Any]]:
        with self._lock, database.explained(self.path), database.transaction(self._database):
            yield self._database.execute


@contextmanager
def open_history(game: Game, announce: Callable[[str], None], *, writes: bool) -> Iterator[History]:
    if not game.rules:
        raise game.lacks("scores to record", "this command is for invasion, and for other games")
    path, obstacle = database.history_path(game), ""
    with database.explained(path):
        if writes:
            connection, obstacle = database.open_for_writing(path)
        else:
            connection = database.open_for_reading(path)
    if obstacle:
        announce(f"Note: this is not recorded, since {path} cannot be written: {obstacle}.")
        announce("RIFLEMEN_HISTORY names another folder for it.")
    with closing(connection):
        yield History(connection, game, path, is_kept=not obstacle)
