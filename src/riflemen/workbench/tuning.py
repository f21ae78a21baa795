"""A search for a bot's best settings: it plays the trials, and drops the poor ones early.

Every trial plays the same cases in the same order, so their first results can be compared.
"""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from statistics import median_high
from typing import NamedTuple

from filelock import FileLock, Timeout

from riflemen.host.cache import scratch_folder
from riflemen.host.terminal import Progress, note
from riflemen.judge import report
from riflemen.judge.batch import Match, results_of
from riflemen.judge.bot import Bot
from riflemen.kit.game import CaseList
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyResult
from riflemen.text import counted
from riflemen.workbench.proposals import Proposer
from riflemen.workbench.ranges import Space, size_of
from riflemen.workbench.recording import Workbench
from riflemen.workbench.records import Trial, case_identity
from riflemen.workbench.tuning_report import trial_line

FEWEST_RIVALS = 3  # trials, itself included, that must have come as far before one is dropped
AT_ONCE = 8  # trials
WAVE = 2  # games for each slot, between two looks at the scores


class _Turn(NamedTuple):
    trial: Trial
    case: int  # its place in the list


class Search:
    def __init__(
        self, bench: Workbench, bot: Bot, space: Space, cases: CaseList, *, is_fresh: bool
    ) -> None:
        self._bench, self._bot, self.space, self.cases = bench, bot, space, cases
        digest = _digest(bench, bot, space, cases)
        self._key = bench.history.search_key(digest, is_fresh=is_fresh)
        self.trials = bench.history.trials(self._key)
        self._stops = _stops(len(cases), bench.executor.slots)
        # The seed differs at each start, or the random trials would be the same again.
        self._proposer = Proposer(
            space, bench.game.scoring, self.trials, len(self.trials) + 1000 * self._key.attempt
        )
        self._start: Mapping[str, str] = {}
        self.planned = len(self.trials)

    @property
    def best(self) -> Trial:
        return max((trial for trial in self.trials if trial.state == "complete"), key=Trial.merit)

    @property
    def has_a_winner(self) -> bool:
        """Whether any game was won with more than a loss gets."""
        return any(
            verdict == Verdict.ACCEPTED and (score is None or score != trial.scoring.losing_score)
            for trial in self.trials
            for verdict, score in zip(trial.verdicts, trial.scores, strict=True)
        )

    def plan(self, count: int, start: Mapping[str, str]) -> None:
        """So many trials in all. The next has the `start` values, unless an earlier one had."""
        if start and not any(start.items() <= trial.settings.items() for trial in self.trials):
            self._start, count = start, max(count, len(self.trials) + 1)
        self.planned = int(min(max(count, len(self.trials)), size_of(self.space)))

    def run(self, watch: Callable[[Trial, AnyResult], None]) -> Iterator[Trial]:
        """Each trial, as it ends. `watch` sees each game that counts."""
        while wave := self._wave():
            for (trial, _), result in zip(wave, self._play_twice_if_lost(wave), strict=True):
                trial.scores.append(result.score)
                trial.verdicts.append(result.ending.verdict.value)
                watch(trial, result)
            played = list(dict.fromkeys(trial for trial, _ in wave))
            # All are judged before any is dropped, so that their order makes no difference.
            for trial, state in [(trial, self._state(trial)) for trial in played]:
                trial.state = state
            self._bench.history.save_trials(self._key, played)
            for trial in played:
                if trial.state != "playing":
                    self._proposer.tell(trial)
                    yield trial

    def _wave(self) -> list[_Turn]:
        """Enough games to fill every slot, from as many trials as that takes."""
        size = WAVE * self._bench.executor.slots
        playing = [trial for trial in self.trials if trial.state == "playing"]
        turns = [turn for trial in playing for turn in self._until_its_stop(trial)]
        while len(turns) < size and len(self.trials) < self.planned:
            if (trial := self._proposer.propose(self._start)) is None:
                break
            self._start = {}
            self.trials.append(trial)
            turns += self._until_its_stop(trial)
        return turns[:size]

    def _until_its_stop(self, trial: Trial) -> list[_Turn]:
        played = len(trial.scores)
        stop = next(stop for stop in self._stops if stop > played)
        return [_Turn(trial, case) for case in range(played, stop)]

    def _play_twice_if_lost(self, wave: Sequence[_Turn]) -> list[AnyResult]:
        """One loss sinks a trial, and a busy moment of the machine can cause one."""
        results = dict(zip(wave, self._play(wave), strict=True))
        if lost := [turn for turn in wave if not results[turn].won]:
            for turn, result in zip(lost, self._play(lost), strict=True):
                if result.won:
                    results[turn] = result
                    turn.trial.won_on_replay += 1
        return list(results.values())

    def _play(self, turns: Sequence[_Turn]) -> list[AnyResult]:
        games = (Match(self._bot.given(trial.settings), self.cases[case]) for trial, case in turns)
        results = results_of(self._bench.executor, games)
        self._bot.check_unedited()
        return results

    def _state(self, trial: Trial) -> str:
        played = len(trial.scores)
        if played == len(self.cases):
            return "complete"
        if played not in self._stops:
            return "playing"
        # Optuna's median pruner counts only complete trials. On many cores all of them play side by
        # side, and none is complete in time.
        rivals = [
            rival.merit(played)
            for rival in self.trials
            if rival.state != "dropped" and len(rival.scores) >= played
        ]
        is_poor = len(rivals) >= FEWEST_RIVALS and trial.merit() < median_high(rivals)
        return "dropped" if is_poor else "playing"


@contextmanager
def open_search(
    bench: Workbench, bot: Bot, space: Space, cases: CaseList, *, is_fresh: bool
) -> Iterator[Search]:
    """One command at a time works on a search, or two would play the same trials."""
    name = _digest(bench, bot, space, cases) + os.path.realpath(bench.history.path)
    lock = FileLock(scratch_folder("tunings") / sha256(os.fsencode(name)).hexdigest())
    try:
        lock.acquire(blocking=False)
    except Timeout:
        note("Another command is running this very search. Waiting for it to end.")
        lock.acquire()
    try:
        yield Search(bench, bot, space, cases, is_fresh=is_fresh)
    finally:
        lock.release()


def _digest(bench: Workbench, bot: Bot, space: Space, cases: CaseList) -> str:
    fields = [case_identity(bench.game, entry) for entry in cases.entries]
    about = [bot.identity(), sorted(space.items()), fields, bench.time_scale]
    return sha256(json.dumps(about).encode()).hexdigest()


def follow(search: Search, bot: Bot, *, is_quiet: bool) -> None:
    """Run it, with a line for each trial."""
    before = ended = sum(trial.state != "playing" for trial in search.trials)
    has_lost = False
    if search.trials:
        note(f"Resuming after {counted(before, 'trial')} of {search.planned:,}.")

    def watch(trial: Trial, result: AnyResult) -> None:
        nonlocal has_lost
        if not result.won and not has_lost:
            has_lost = True
            progress.clear()
            note(f"First loss, of {bot.given(trial.settings).title}, {report.one_line(result)}")
        progress.update((ended - before) / (search.planned - before), ended, "trial")

    with Progress() as progress:
        for trial in search.run(watch):
            ended += 1
            if not is_quiet:
                progress.clear()
                number = f"{search.trials.index(trial) + 1:>{len(str(search.planned))}}"
                is_best = trial.state == "complete" and trial is search.best
                print(trial_line(trial, number, len(search.cases), is_best=is_best), flush=True)


def _stops(cases: int, slots: int) -> list[int]:
    """After how many games a trial is judged: an eighth, a quarter and a half of them, and all.

    Many slots skip the first two, or all trials would begin at once and learn nothing from another.
    """
    fewest = max(2, WAVE * slots // AT_ONCE)
    early = [stop for stop in (cases // 8, cases // 4) if stop >= fewest]
    return [*early, min(max(2, cases // 2), cases), cases]
