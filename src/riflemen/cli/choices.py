"""What a command's flags choose: the edition, the cases, the bot and the executor."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from riflemen.cli.flags import MAX_JOBS, MAX_TOOLKIT_SCALE
from riflemen.errors import InputError
from riflemen.home import find_home
from riflemen.host import system
from riflemen.host.terminal import note
from riflemen.judge import bots
from riflemen.judge.batch import Executor
from riflemen.judge.bot import Bot, bot_from_command, bot_from_file
from riflemen.judge.cores import on_cores
from riflemen.judge.sandbox import Sandbox
from riflemen.judge.settings import parse_settings
from riflemen.judge.sources.strangers import only_its_own
from riflemen.kit.edition import AnyGame, other_editions
from riflemen.kit.results import AnyCase
from riflemen.kit.scored import CaseList, ScoredEdition
from riflemen.text import INPUT_FILES, counted, printable
from riflemen.upload.cases import named_cases, secret_notice, shipped_cases


def chosen_cases(
    options: Namespace, game: AnyGame, usual: Sequence[AnyCase | int] | None = None
) -> CaseList:
    """Those that the flags name, else the `usual` ones, else all of the shipped ones."""
    root = find_home().root
    entries: list[AnyCase | int] = []
    for flag, value in options.cases or ():
        if flag == "--test":
            entries += _tests(value, root, game, options.bot)
        else:
            entries += game.cases(value)
    if not options.cases:
        entries += shipped_cases(root, game) if usual is None else usual
    if all(isinstance(entry, int) for entry in entries):
        entries = list(dict.fromkeys(entries))  # a run holds each seed once
    if options.family:
        entries = list(_of_family(entries, options.family, game))
    if any(map(_is_shipped_validator, entries)) and (notice := secret_notice(game.folder(root))):
        note(notice)
    return CaseList(game, entries)


def validators_among(cases: CaseList) -> list[AnyCase]:
    if not (validators := [case for case in cases if case.kind == "validator"]):
        raise InputError('no case has "isValidator": true, so there is nothing to play')
    return validators


def _is_shipped_validator(case: AnyCase | int) -> bool:
    return not isinstance(case, int) and case.kind == "validator" and case.arguments[-1].isdigit()


def _tests(value: str, root: Path, game: AnyGame, bot: str | None) -> list[AnyCase]:
    try:
        return named_cases(value, root, game)
    except InputError:
        for other in other_editions(game) if os.path.isfile(value) else ():  # noqa: PTH113
            try:
                named_cases(value, root, other)
            except InputError:
                continue
            player = bot if bot and os.path.isfile(bot) else "reference"  # noqa: PTH113
            advice = _play_command(player, "-e", other.name, "--test", value)
            raise InputError(f"{value} is a case of the {other.name} edition. {advice}") from None
        raise


def _of_family(entries: Sequence[AnyCase | int], family: str, game: AnyGame) -> list[int]:
    seeds = [entry for entry in entries if isinstance(entry, int)]
    if not isinstance(game, ScoredEdition) or len(seeds) < len(entries):
        raise InputError("--family picks among seeds: give it --seeds, and no other case")
    if family not in game.families:
        raise InputError(f"there is no family {family}; they are {', '.join(game.families)}")
    if not (kept := [seed for seed in seeds if game.family(seed) == family]):
        raise InputError(f"none of those seeds is of the family {family}: name more seeds")
    return kept


def locate_bot(name: str, game: AnyGame) -> Path:
    """A file, or a sample bot of this edition."""
    if not name:
        raise InputError("the bot's name is empty")
    root = find_home().root
    try:
        path = bots.locate(name, game.folder(root))
    except InputError:
        for other in other_editions(game):
            with suppress(InputError):
                bots.locate(name, other.folder(root))
                break
        else:
            raise
        advice = _play_command(name, "-e", other.name)
        raise InputError(f"{name} is a sample bot of the {other.name} edition. {advice}") from None
    if not path.is_file():
        raise InputError(f"{path} is not a file: name the bot's main file")
    INPUT_FILES.add(path)  # an executable is never read as text
    return path


def _play_command(*words: str) -> str:
    """A whole command, since the one that was typed may not take that edition."""
    return f"This plays it:\n  {system.join_command(['riflemen', 'play', *words])}"


def chosen_bot(
    options: Namespace,
    game: AnyGame,
    name: str | None = None,
    *,
    entrants: Sequence[Path] = (),
    debug: bool = False,
) -> Bot:
    """The bot of this `name`, else that of BOT or --command. `entrants` are a contest's bots."""
    name = options.bot if name is None else name
    if (name is None) == (options.command is None):
        raise InputError('name one bot: a file such as bot.py, or --command "CMD ARGS"')
    settings, limits = parse_settings(options.set), game.limits.scaled(options.time_scale)
    _check_executor(options)
    cases = [Path(value) for flag, value in options.cases or () if flag == "--test"]
    sandbox = chosen_sandbox(options, [*cases, *(path.parent for path in entrants)])
    if name is None:
        bot = bot_from_command(options.command, limits, sandbox=sandbox)
    else:
        path = locate_bot(name, game)
        check = only_its_own(path, entrants, cases) if sandbox or entrants else None
        bot = bot_from_file(
            name,
            path,
            limits,
            note,
            python=options.python,
            debug=debug,
            sandbox=sandbox,
            check=check,
        )
    if options.cluster is not None and (bot.source is None or options.python):
        raise InputError(
            "a cluster's workers build a source file with their own tools, "
            "so --cluster takes no executable, --command or --python"
        )
    if options.python and not (bot.source and bot.source.language.name == "Python"):
        note(f"Warning: --python is ignored, since {bot.name} is not a Python file.")
    return bot.given(settings)


def chosen_sandbox(options: Namespace, hidden: Sequence[Path] = ()) -> Sandbox | None:
    """The sandbox if it is asked for. It is tried first, so that no bot is blamed for it."""
    if not options.sandbox:
        return None
    from riflemen.judge.sandbox import bubblewrap

    bubblewrap.require()
    return Sandbox().hiding(*filter(os.path.exists, hidden))


def _check_executor(options: Namespace) -> None:
    """Before a bot is built, which may take a while."""
    if options.engine == "toolkit" and options.time_scale > MAX_TOOLKIT_SCALE:
        raise InputError(f"the toolkit allows a --time-scale of at most {MAX_TOOLKIT_SCALE}")
    if options.engine == "toolkit" and options.cluster is not None:
        raise InputError("--cluster needs the Python engine, not --engine toolkit")
    if options.cluster is not None:
        from riflemen.workbench.extras import require_extra

        require_extra("cluster", "--cluster")


@contextmanager
def chosen_executor(options: Namespace, game: AnyGame) -> Iterator[Executor]:
    """Dask and py4j are imported only by a command that uses them."""
    if options.cluster is not None:
        from riflemen.workbench.cluster import open_cluster

        with open_cluster(options.cluster, game, note) as executor:
            yield executor
    elif options.engine == "toolkit":
        from riflemen.bridge.engine import open_toolkit
        from riflemen.upload.sources import java_build

        with open_toolkit(java_build(find_home().root, game, note), game) as toolkit:
            yield toolkit.executor()
    else:
        executor = on_cores(game, options.jobs or min(system.cores(), MAX_JOBS))
        if executor.is_crowded and game.is_scored:
            cores = counted(system.cores(), "core")
            note(f"Note: {executor.slots} games share {cores}, which lowers scores.")
        yield executor


def command_to_repeat(
    options: Namespace, game: AnyGame, case: AnyCase, command: str = "play"
) -> str:
    """What to type to `play` or `watch` this case again, with the bot run in the same way."""
    words = ["--command", options.command] if options.bot is None else [_as_argument(options.bot)]
    if options.python:
        words += ["--python", options.python]
    if command == "play" and options.engine == "toolkit":
        words += ["--engine", "toolkit"]
    if options.time_scale != 1:
        words += ["--time-scale", f"{options.time_scale:g}"]
    if options.sandbox:
        words.append("--sandbox")
    words += [word for setting in options.set for word in ("--set", setting)]
    return printable(system.join_command(["riflemen", command, *words, *game.arguments(case)]))


def _as_argument(name: str) -> str:
    return "./" + name if name.startswith("-") else name
