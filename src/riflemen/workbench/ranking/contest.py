"""Playing every entrant on every case, and telling the teacher what went wrong for all of them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from riflemen.host.terminal import Progress, note
from riflemen.host.user_data import update_private
from riflemen.judge.batch import Executor, Match, in_turns, play_batch
from riflemen.judge.diagnosis import edition_written_for, was_understood
from riflemen.judge.json_report import game_json
from riflemen.kit.case_files import secret_notice
from riflemen.kit.game import CaseList, Game
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyResult
from riflemen.text import counted, printable, shorten
from riflemen.workbench.ranking.entrants import Entrant
from riflemen.workbench.ranking.leaderboard import Leaderboard, Ranking

_MOST_TRIED_ELSEWHERE = 5  # bots; some of a class are broken in any game


class Contest:
    def __init__(
        self,
        game: Game,
        cases: CaseList,
        entrants: Sequence[Entrant],
        *,
        is_class: bool,
        keeps_json: bool,
    ) -> None:
        self._game, self._cases = game, cases
        self._is_class, self._keeps_json = is_class, keeps_json
        self._bots = [entrant.bot for entrant in entrants if entrant.bot]
        self._entrants = entrants
        self._board, self._progress = Leaderboard(game, entrants), Progress()
        self.games_json: dict[int, list[dict[str, object]]] = defaultdict(list)  # by position
        self.is_interrupted = False
        self._played = self._errors = 0
        self._first_error = ""
        self._any_understood = False

    def play(self, executor: Executor) -> Ranking:
        try:
            with self._progress:
                turns = in_turns(self._bots, self._cases, needs_stderr=self._keeps_json)
                play_batch(executor, turns, self._hear, self._board.hear)
        except KeyboardInterrupt:
            self.is_interrupted = True
        columns, planned = self._board.columns, len(self._cases)
        if self.is_interrupted:
            note(f"Interrupted: every bot has played {len(columns):,} of {planned:,} cases.")
        count = len(columns) if self._bots else planned
        rows, is_public = self._board.rows(), _are_public(self._cases, self._game)
        return Ranking(self._game, rows, columns, count, planned, self._is_class, is_public)

    def warnings(self) -> list[str]:
        """A few bots may be run again, on another edition."""
        found = []
        if self._errors:
            games = counted(self._errors, "game")
            found.append(
                f"Warning: the referee failed in {games}, counted as not passed. "
                f"`riflemen play` shows its traceback. The first was {self._first_error}"
            )
        if self._played and not (self._any_understood or self.is_interrupted):
            found.append(self._doubt_of_the_game())
        return found

    def _hear(self, match: Match, result: AnyResult) -> None:
        position = self._board.players[match.entrant]
        self._played += 1
        self._any_understood = self._any_understood or _fits_the_game(result)
        if result.ending.verdict is Verdict.ERROR:
            self._errors += 1
            where = f"{self._entrants[position].title} on {match.case.name}"
            self._first_error = self._first_error or f"{where}: {result.ending.message}"
        if self._keeps_json:
            self.games_json[position].append(game_json(self._game, result))
        planned = len(self._cases) * len(self._bots)
        self._progress.update(self._played / planned, self._played, "game")

    def _doubt_of_the_game(self) -> str:
        start = f"Warning: every bot lost every game of {self._game.name} at its start."
        for bot in self._bots[:_MOST_TRIED_ELSEWHERE]:
            if other := edition_written_for(bot, self._game):
                return f"{start} They seem written for another edition: add -e {other.name}."
        return f"{start} If they were written for another game, name that one with -e."


def _fits_the_game(result: AnyResult) -> bool:
    """A bot for another game does not outlast its first turn or two."""
    has_lasted = result.ending.verdict is Verdict.LOST and result.transcript.asked > 2
    return result.won or has_lasted or was_understood(result)


def _are_public(cases: CaseList, game: Game) -> bool:
    """Whether all come with the game. An author's secret validators stand in for public ones."""
    if game.sample_folder and secret_notice(game.sample_folder):
        return False
    usual = {case if isinstance(case, int) else case.arguments for case in game.usual_cases()}
    return all((c if isinstance(c, int) else c.arguments) in usual for c in cases.entries)


def tell_secret(commands: Sequence[str], ranked: Sequence[str], *, is_new: bool) -> None:
    """A new one is kept, since marks may be questioned long after the terminal is closed."""
    words = "The cases are made from a secret"
    if is_new:
        when, what = f"{datetime.now():%Y-%m-%d %H:%M}", shorten(" ".join(ranked), 200)
        line = "\t".join(map(printable, [when, str(Path.cwd()), what, *commands]))
        path = update_private("rank-secrets.txt", lambda kept: kept + f"{line}\n".encode())
        words = f"The cases are made from a new secret, which is kept in {path}"
    note("\n  ".join([f"{words}. To play them again:", *commands]))
