"""`play --seeds`: a recorded run. No game is held once it is told, so memory stays flat."""

import json
import os
import shutil
import sys
from argparse import Namespace
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile

from riflemen.arena.diagnosis import Diagnosis
from riflemen.cli import report, summary
from riflemen.cli.as_json import as_json
from riflemen.cli.options import Bot
from riflemen.cli.standing import standing_json, standing_text
from riflemen.cli.workbench import chosen_player, open_bench
from riflemen.host import system
from riflemen.host.terminal import Progress, note
from riflemen.invasion.edition import EDITION
from riflemen.invasion.seeds import parse_seeds
from riflemen.lab.history import open_history
from riflemen.lab.player import Played
from riflemen.lab.recording import record
from riflemen.lab.standing import Standing
from riflemen.text import printable

MOST_LISTED = 20  # of more seeds than this, only the losses get a line, and only so many
MOST_EXPLAINED = 3
SPOOL_BYTES = 100_000


def run(options: Namespace) -> int:
    seeds = parse_seeds(",".join(text for _, text in options.cases))
    on_toolkit, shows_wins = options.engine == "toolkit", options.verbose or options.json
    bot, player = chosen_player(options, options.set, on_toolkit=on_toolkit)
    os.environ.update(player.settings)  # for the toolkit, and for the probes behind a hint
    teller = _Teller(bot, seeds, options)
    with SpooledTemporaryFile(SPOOL_BYTES, "w+") as listed:
        with ExitStack() as stack:
            history = stack.enter_context(open_history(note, writes=True))
            standing = Standing(history.bests(seeds))
            bench = stack.enter_context(
                open_bench(options, history, on_toolkit=on_toolkit, shows_wins=shows_wins)
            )
            [number], games = stack.enter_context(record(bench, [player], seeds, options.note))
            progress = stack.enter_context(Progress())
            for done, (_, game, result) in enumerate(games, 1):
                standing.add(game)
                teller.tell(result, progress)
                if options.json:
                    more = {"seed": game.seed, "family": game.family}
                    more |= {"best_recorded": standing.best(game), "share": standing.share(game)}
                    listed.write(", " * (done > 1) + json.dumps(as_json(EDITION, result) | more))
                mean = f"mean {standing.whole.score / done:,.0f}"
                progress.update(done / len(seeds), done, "game", mean)

        whole, hints = standing.whole, teller.diagnosis.hints()
        if options.json:
            head = {
                "edition": EDITION.name,
                "passed": whole.games - whole.lost,
                "failed": whole.lost,
                "score": whole.score,
                "engine": options.engine,
                "hints": hints,
                "run": number if history.is_kept else None,
                **standing_json(standing),
            }
            print(json.dumps(head)[:-1], '"games": [', sep=", ", end="")
            listed.seek(0)
            shutil.copyfileobj(listed, sys.stdout)
            print("]}")
            return 1 if whole.lost else 0

    print(teller.gap + summary.count(whole.games, standing.losses))
    if whole.lost < whole.games:
        print(*standing_text(standing, bench.conditions), *teller.remarks, sep="\n")
        worst = ["--seeds", str(standing.worst[0].seed)]
        if not options.set:
            watch = system.join_command(["riflemen", "watch", *_for_watch(bot), *worst])
            print(f"To see {'the worst' if whole.games > 1 else 'it'}: {printable(watch)}")
    if teller.losses and whole.games > 1:
        print(summary.first_loss(bot, teller.losses[0]))
    if history.is_kept:
        print(f"Recorded as run {number}.")
    if hints:
        print(report.hints_text(hints, whole.games))
    return 1 if whole.lost else 0


def _for_watch(bot: Bot) -> list[str]:
    words = list(bot.arguments)
    if "--engine" in words:
        del words[words.index("--engine") : words.index("--engine") + 2]
    return words


class _Teller:
    """Tells each game as `play` does, until that would flood the screen."""

    def __init__(self, bot: Bot, seeds: list[int], options: Namespace) -> None:
        self.losses: list[Played] = []  # the first few
        self.remarks: list[str] = []
        self.gap = ""  # before the summary
        self._bot, self._options = bot, options
        self.diagnosis = Diagnosis(EDITION, bot.command, bot.limits)
        self._width, self._planned = len(f"seed {max(seeds)}"), len(seeds)
        self._told = self._lost = 0

    def tell(self, result: Played, progress: Progress) -> None:
        self._told += 1
        self._lost += not result.won
        self.diagnosis.observe(result)
        if not self._options.json and (text := self._text(result)):
            progress.clear()
            print(text, flush=True)
            self.gap = "" if text.endswith("\n") else "\n"
        if not result.won and self._lost <= MOST_EXPLAINED:
            self.losses.append(result)
        if result.won and result.transcript.unread and not self.remarks:
            self.remarks = EDITION.summary([result])[1:]  # all but its score
        if self._told == 1 < self._planned and result.is_silent:
            progress.clear()
            summary.warn_of_silence(self.diagnosis.hints())

    def _text(self, result: Played) -> str:
        verbose = self._options.verbose
        if not verbose and result.won and self._planned > MOST_LISTED:
            return ""
        if not verbose and self._lost > MOST_LISTED:
            return "Later losses are only counted; -v shows them." * (self._lost == MOST_LISTED + 1)
        line = report.headline(EDITION, result, self._width)
        if not verbose and (result.won or self._lost > MOST_EXPLAINED):
            return line
        replay = self._bot.shell_command(result.case)
        if not verbose and report.repeats(result, self.losses):
            return f"{line}\n{report.as_before(replay)}"
        return f"{line}\n{report.details(EDITION, result, replay, verbose=verbose)}"
