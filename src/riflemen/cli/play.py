"""Judge a bot on a game's usual cases, or on the ones named.

Games on seeds, and on a toolkit project's cases, are recorded: `riflemen runs` lists them.
Without --sandbox, a bot runs with your rights."""

import sys
from argparse import ArgumentParser
from functools import partial
from typing import NamedTuple

from riflemen.cli import flags
from riflemen.cli.choices import (
    chosen_bot,
    chosen_cases,
    chosen_executor,
    command_to_repeat,
    game_of,
    locate_bot,
)
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.outputs import FORCE, OutputFlags
from riflemen.errors import BotError, InputError
from riflemen.host.saves import saves
from riflemen.host.terminal import note
from riflemen.judge.sources import paths_to_watch
from riflemen.kit.game import CaseList, Game
from riflemen.workbench.playing import Playing

EXAMPLES = """
  riflemen play bot.py --on-save
  riflemen play greedy -e invasion -o games.html
  riflemen play bot.py -e mygame.py
  riflemen play reference --engine toolkit
  riflemen play bot.cpp --test 1-5,9 --opening "A5 E2" -v
  riflemen play bot.cpp --seeds 1-200 --note "wider moves"
  riflemen play --command "ruby bot.rb" --json"""


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, *flags.ONE_BOT, *flags.CASES, flags.FAMILY, flags.SECRET, flags.NOTE)
    flags.add(parser, flags.ENGINE, flags.JOBS, flags.CLUSTER, flags.JSON)
    flags.add(parser, flags.OUTPUT.but(help="also write the games as a page that needs no network"))
    flags.add(parser, FORCE)
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="show won games too, and each line's time"
    )
    parser.add_argument(
        "--on-save", action="store_true", help="play again each time BOT is saved, until Ctrl-C"
    )


class ReportFlags(NamedTuple):
    json: bool
    verbose: bool
    note: str
    on_save: bool


def run(
    *, how: BotFlags, named: CaseFlags, where: ExecutorFlags, asked: ReportFlags, to: OutputFlags
) -> int:
    game = game_of(named)

    def play(before_save: Playing | None) -> Playing:
        cases, remark = _cases_and_remark(named, game, asked.note)
        bot = chosen_bot(how, game, named=named, where=where)
        output = to.claim("play", game.argument, bot.name)
        with chosen_executor(where, game) as executor:
            playing = Playing(game, bot, cases, executor, remark=remark, needs_page=bool(output))
            if asked.json:
                playing.print_json(where.engine)
            else:
                repeat = partial(command_to_repeat, how, where, game)
                playing.print_text(repeat, verbose=asked.verbose)
        if output:
            output.write(playing.page_html(before_save.page if before_save else None).encode())
            note(f"Wrote {output.path}.")
        return playing

    if not asked.on_save:
        return play(None).exit_status
    if how.bot is None:
        raise InputError("--on-save needs a file to watch: name it as BOT")
    later = saves(partial(paths_to_watch, locate_bot(how.bot, game)))
    latest = None
    while True:
        next(later)
        try:
            latest = play(latest)
        except BotError as error:
            note(str(error))
        sys.stdout.flush()
        note(f"\nSave {how.bot} to play again. Ctrl-C stops.\n")


def _cases_and_remark(named: CaseFlags, game: Game, remark: str) -> tuple[CaseList, str | None]:
    """The remark is None if these games are not recorded."""
    cases = chosen_cases(named, game)
    if game.has_seeds and len(cases.seeds) == len(cases):
        return cases, remark
    if game.rules and not game.has_seeds:
        from riflemen.workbench.records import distinct

        return distinct(game, cases), remark
    if remark:
        raise InputError("--note is kept with a recorded run: give --seeds, and no other case")
    if cases.seeds:
        note("Note: seeds that are played together with other cases are not recorded.")
    return cases, None
