"""What a command's flags choose: the game, the cases, the bot and the executor."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from riflemen.cli.flags import MAX_JOBS, MAX_TOOLKIT_SCALE, BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.games import chosen_game, edition_for
from riflemen.errors import FlagError, InputError
from riflemen.home import find_home
from riflemen.host import system
from riflemen.host.terminal import note
from riflemen.judge import bots
from riflemen.judge.batch import Executor
from riflemen.judge.bot import Bot, bot_from_command, bot_from_file
from riflemen.judge.cores import on_cores
from riflemen.judge.sandbox import Sandbox
from riflemen.judge.settings import parse_settings
from riflemen.judge.sources.strangers import Strangers
from riflemen.kit.case_files import secret_notice
from riflemen.kit.edition import load_edition
from riflemen.kit.game import CaseList, Game
from riflemen.kit.results import AnyCase
from riflemen.number_lists import parse_numbers
from riflemen.text import INPUT_FILES, counted, printable


def game_of(named: CaseFlags) -> Game:
    """Without -e, a flag that names cases says which edition is meant."""
    if named.game is None and named.values_of("--opening"):
        return load_edition("classic")
    needs_seeds = bool(named.values_of("--seeds")) or named.secret is not None
    return chosen_game(named.game, needs_seeds=needs_seeds)


def chosen_cases(
    named: CaseFlags, game: Game, usual: Sequence[AnyCase | int] | None = None
) -> CaseList:
    """Those that the flags name, else the `usual` ones, else the game's usual ones."""
    if named.secret is not None:
        if named.cases or named.family:
            raise InputError("--secret makes the cases, so leave out --test, --seeds and --opening")
        arguments = ("--secret", named.secret)
        return CaseList(
            game, [c._replace(arguments=arguments) for c in game.secret_cases(named.secret)]
        )
    entries = [entry for flag, value in named.cases or () for entry in _named(flag, value, game)]
    if not named.cases:
        entries += game.usual_cases() if usual is None else usual
    if all(isinstance(entry, int) for entry in entries):
        entries = list(dict.fromkeys(entries))  # a run holds each seed once
    if named.family:
        entries = list(_of_family(entries, named.family, game))
    folder = game.sample_folder
    if folder and any(map(_is_shipped_validator, entries)) and (notice := secret_notice(folder)):
        note(notice)
    return CaseList(game, entries)


def workbench_cases(named: CaseFlags, game: Game, seeds: range) -> CaseList:
    """For a recorded run. A game with both case files and seeds plays these seeds by default."""
    from riflemen.workbench.records import distinct

    has_files = game.has_seeds and not named.cases and not isinstance(game.usual_cases()[0], int)
    return distinct(game, chosen_cases(named, game, seeds if has_files else None))


def _is_shipped_validator(case: AnyCase | int) -> bool:
    return not isinstance(case, int) and case.kind == "validator" and case.arguments[-1].isdigit()


def _named(flag: str, value: str, game: Game) -> Sequence[AnyCase | int]:
    if flag == "--opening":
        return [game.opening_case(value)]
    if flag == "--seeds":
        seeds = parse_numbers(value, "seed", game.highest_seed)
        game.seed_case(seeds[0])  # a game that has none says so
        return seeds
    try:
        return game.named_cases(value)
    except InputError:
        for other in game.other_editions() if os.path.isfile(value) else ():  # noqa: PTH113
            try:
                other.named_cases(value)
            except InputError:
                continue
            advice = _play_command("reference", "-e", other.name, "--test", value)
            raise InputError(f"{value} is a case of the {other.name} edition. {advice}") from None
        raise


def _of_family(entries: Sequence[AnyCase | int], family: str, game: Game) -> list[int]:
    seeds = [entry for entry in entries if isinstance(entry, int)]
    if len(seeds) < len(entries):
        raise InputError("--family picks among seeds: give it --seeds, and no other case")
    if not game.families:
        raise game.lacks("families of seeds")
    if family not in game.families:
        raise InputError(f"there is no family {family}; they are {', '.join(game.families)}")
    if not (kept := [seed for seed in seeds if game.family(seed) == family]):
        raise InputError(f"none of those seeds is of the family {family}: name more seeds")
    return kept


def locate_bot(name: str, game: Game) -> Path:
    """A file, or a sample bot of this game."""
    if not name:
        raise InputError("the bot's name is empty")
    try:
        path = _locate(name, game)
    except InputError:
        for other in game.other_editions():
            with suppress(InputError):
                _locate(name, other)
                break
        else:
            raise
        advice = _play_command(name, "-e", other.name)
        raise InputError(f"{name} is a sample bot of the {other.name} edition. {advice}") from None
    if not path.is_file():
        raise InputError(f"{path} is not a file: name the bot's main file")
    INPUT_FILES.add(path)  # an executable is never read as text
    return path


def _locate(name: str, game: Game) -> Path:
    if game.sample_folder:
        return bots.locate(name, game.sample_folder)
    if not Path(name).exists():
        raise InputError(f"there is no file named {name}")
    return Path(name)


def _play_command(*words: str) -> str:
    """A whole command, since the one that was typed may not take that edition."""
    return f"This plays it:\n  {system.join_command(['riflemen', 'play', *words])}"


def chosen_bot(
    how: BotFlags,
    game: Game,
    name: str | None = None,
    *,
    named: CaseFlags | None = None,
    where: ExecutorFlags | None = None,
    debug: bool = False,
) -> Bot:
    """The bot of this `name`, else that of BOT or --command."""
    name = how.bot if name is None else name
    if (name is None) == (how.command is None):
        raise InputError('name one bot: a file such as bot.py, or --command "CMD ARGS"')
    settings, limits = parse_settings(how.set), game.limits.scaled(how.time_scale)
    where = where or ExecutorFlags()
    check_executor(where, how)
    strangers = chosen_strangers(game, named) if how.sandbox else None
    sandbox = chosen_sandbox(how, strangers)
    if name is None:
        bot = bot_from_command(how.command or "", limits, sandbox=sandbox)
    else:
        path = locate_bot(name, game)
        check = strangers.own_files(path) if strangers else None
        bot = bot_from_file(
            name,
            path,
            limits,
            note,
            python=how.python,
            debug=debug,
            sandbox=sandbox,
            check=check,
        )
    check_cluster_takes(bot, how, where)
    if how.python and not (bot.source and bot.source.language.name == "Python"):
        note(f"Warning: --python is ignored, since {bot.name} is not a Python file.")
    bot = bot.given(settings)
    if not debug and (withheld := bot.withheld_note()):  # `debug` also makes the usual build
        note(withheld)
    return bot


def check_cluster_takes(bot: Bot, how: BotFlags, where: ExecutorFlags) -> None:
    if where.cluster is not None and (bot.source is None or how.python):
        raise FlagError(
            "a cluster's workers build a source file with their own tools, "
            "so --cluster takes no executable, --command or --python"
        )


def chosen_strangers(
    game: Game, named: CaseFlags | None, entrants: Sequence[Path] = ()
) -> Strangers:
    """The cases' files, the game's and the history are kept from them."""
    from riflemen.workbench.database import history_path  # slow to import

    cases = map(Path, named.values_of("--test") if named else ())
    return Strangers(entrants, [*cases, *filter(None, [game.path]), history_path(game).parent])


def chosen_sandbox(how: BotFlags, strangers: Strangers | None = None) -> Sandbox | None:
    """The sandbox if it is asked for. It is tried first, so that no bot is blamed for it."""
    if not how.sandbox:
        return None
    from riflemen.judge.sandbox import bubblewrap

    bubblewrap.require()
    return strangers.sandbox if strangers else Sandbox()


def check_executor(where: ExecutorFlags, how: BotFlags) -> None:
    """Before a bot is built, which may take a while."""
    if where.engine == "toolkit" and how.time_scale > MAX_TOOLKIT_SCALE:
        raise InputError(f"the toolkit allows a --time-scale of at most {MAX_TOOLKIT_SCALE}")
    if where.engine == "toolkit" and where.cluster is not None:
        raise InputError("--cluster needs the Python engine, not --engine toolkit")
    if where.cluster is not None:
        from riflemen.workbench.extras import require_extra

        require_extra("cluster", "--cluster")


@contextmanager
def chosen_executor(where: ExecutorFlags, game: Game) -> Iterator[Executor]:
    """Dask and py4j are imported only by a command that uses them."""
    if where.cluster is not None:
        from riflemen.workbench.cluster import open_cluster

        with open_cluster(where.cluster, game, note) as executor:
            yield executor
    elif where.engine == "toolkit":
        from riflemen.bridge.engine import open_toolkit
        from riflemen.upload.sources import java_build

        edition = edition_for(game, "--engine toolkit")
        with open_toolkit(java_build(find_home().root, edition, note), edition) as toolkit:
            yield toolkit.executor()
    else:
        executor = on_cores(game, where.jobs or min(system.cores(), MAX_JOBS))
        if executor.is_crowded and game.is_scored:
            cores = counted(system.cores(), "core")
            note(f"Note: {executor.slots} games share {cores}, which lowers scores.")
        yield executor


def command_to_repeat(
    how: BotFlags, where: ExecutorFlags, game: Game, case: AnyCase, command: str = "play"
) -> str:
    """What to type to `play` or `watch` this case again, with the bot run in the same way."""
    return command_line(command, how, where, game.arguments(case))


def command_line(command: str, how: BotFlags, where: ExecutorFlags, cases: Sequence[str]) -> str:
    words = ["--command", how.command or ""] if how.bot is None else [_as_argument(how.bot)]
    if how.python:
        words += ["--python", how.python]
    if command == "play" and where.engine == "toolkit":
        words += ["--engine", "toolkit"]
    if how.time_scale != 1:
        words += ["--time-scale", f"{how.time_scale:g}"]
    if how.sandbox:
        words.append("--sandbox")
    words += [word for setting in how.set for word in ("--set", setting)]
    return printable(system.join_command(["riflemen", command, *words, *cases]))


def _as_argument(name: str) -> str:
    return "./" + name if name.startswith("-") else name
