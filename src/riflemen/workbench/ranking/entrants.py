"""From what the teacher named to entrants: each has a built bot, or the reason why it has none."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from warnings import catch_warnings

from riflemen.errors import FlagError, InputError, ToolError
from riflemen.host.terminal import note
from riflemen.judge.bot import Bot, bot_from_file, bot_from_source
from riflemen.judge.bots import read_source
from riflemen.judge.process import start
from riflemen.judge.sandbox import Sandbox
from riflemen.judge.sandbox.bubblewrap import Unavailable
from riflemen.judge.sources import Source
from riflemen.judge.sources.strangers import OwnFiles
from riflemen.kit.refereeing import Limits
from riflemen.text import INPUT_FILES, counted
from riflemen.workbench.ranking.archives import ARCHIVE, Unpacked, is_hidden, open_download
from riflemen.workbench.ranking.layouts import Submission, sort_by_student
from riflemen.workbench.ranking.main_file import NoClearMain, find_main, missed_files

_OTHER_ARCHIVE = re.compile(r"\.(tar|tgz|gz|bz2|xz|zst|rar|7z)$", re.I)
_ERROR_LINES_SHOWN = 4  # in the terminal; the feedback and the JSON have all


class Conditions(NamedTuple):
    """What is the same for every entrant."""

    limits: Limits
    settings: Mapping[str, str]
    python: str | None
    sandbox: Sandbox | None
    one_core: bool
    check: Callable[[Bot], None]  # raises ToolError if the executor cannot play this bot


class Entrant(NamedTuple):
    name: str  # a student's, or the bot's as it was typed
    id: str | None
    path: str  # as it was typed, or inside the download
    bot: Bot | None = None  # None if it cannot play
    error: str | None = None  # why not
    advice: str = ""  # for the teacher alone
    is_machines_fault: bool = False
    notes: Sequence[str] = ()  # on its files, such as which were passed over

    @property
    def title(self) -> str:
        return self.name if self.id in (None, self.name) else f"{self.name} ({self.id})"

    @property
    def cause(self) -> str:
        """The error without the compiler's lines, which quote the entrant's code."""
        return " ".join((self.error or "").partition("\n")[0].rstrip(":").split())


def download_among(names: Sequence[str]) -> Path | None:
    for name in names:
        if os.path.isdir(name) or name.lower().endswith(".zip"):  # noqa: PTH112 (it never raises)
            if len(names) > 1:
                raise InputError(
                    f"{name} is not one bot's main file. To rank a class, name only the folder or "
                    "the zip that holds all of it"
                )
            return Path(name)
    if len(names) == 1 and _OTHER_ARCHIVE.search(names[0]):
        raise InputError(f"{names[0]} is not a zip: unpack it, and name its folder")
    return None


def tell_of_missed_students(names: Sequence[str]) -> None:
    """A pattern such as class/*/bot.py passes over those who sent anything else."""
    folders = {Path(name).parent for name in names}
    download = Path(names[0]).parent.parent
    if len(folders) < 2 or download == Path() or {f.parent for f in folders} != {download}:
        return
    missed = {folder for folder in download.glob("*/") if not is_hidden(folder.name)} - folders
    if 0 < len(missed) < len(folders):
        note(
            f"Note: you named no bot in {counted(len(missed), 'folder')} of {download}, such as "
            f"{min(missed).name}. Name {download} itself to give each student a row."
        )


def named_entrant(name: str, own: OwnFiles, conditions: Conditions) -> Entrant:
    def build() -> Bot:
        if own.main.is_symlink() and not own.main.is_file():
            raise InputError(f"{name} is a link that leads to no file")
        limits, python, sandbox = conditions.limits, conditions.python, conditions.sandbox
        return bot_from_file(
            name, own.main, limits, note, python=python, sandbox=sandbox, check=own
        )

    return _announced(_with_bot(Entrant(name, None, name), build, conditions))


def students_in(download: Path, mains: Sequence[str], conditions: Conditions) -> list[Entrant]:
    """`mains` are the values of --main."""
    with open_download(download) as entries:
        name = download.resolve().name if download.is_dir() else download.stem
        submissions, strays = sort_by_student(entries, name)
        if not submissions:
            raise InputError(f"{download} holds no student's folder or file")
        if len(submissions) == 1 and ARCHIVE.search(only := submissions[0].origin):
            note(f"Note: {only} is read as one student's. If it holds the class, name it itself.")
        for stray in strays:
            note(f"Note: {stray} is no student's, so it is left out.")
        return [_announced(_student(one, mains, conditions)) for one in submissions]


def _student(submission: Submission, mains: Sequence[str], conditions: Conditions) -> Entrant:
    """The files are gone before any bot is built or run, so no other student can reach them."""
    entrant = Entrant(*submission.student, submission.origin)
    with TemporaryDirectory() as temporary, catch_warnings(record=True) as warned:
        folder = Path(temporary).resolve()
        prefix = f"{folder}{os.sep}"  # of paths in messages, where it would tell a reader nothing
        try:
            unpacked = Unpacked(submission.entries, folder)
            entrant = entrant._replace(notes=unpacked.notes)
            main, doubt = find_main(folder, unpacked.origins, mains)
            notes = [*unpacked.notes, *filter(None, [doubt])]
            entrant = entrant._replace(path=unpacked.origins[main], notes=notes)
            source = read_source(main, OwnFiles.under(folder, main))
        except NoClearMain as error:
            return entrant._replace(error=str(error), advice="--main NAME settles it")
        except InputError as error:
            return entrant._replace(error=str(error).replace(prefix, ""))
    assert source
    notes += filter(None, [missed_files(source, unpacked.origins)])
    notes += [str(warning.message).replace(prefix, "") for warning in warned]
    entrant = entrant._replace(notes=notes)
    INPUT_FILES.difference_update(unpacked.origins)  # each output is compared with every input
    alone = source._replace(path=main.relative_to(folder), folder=None)
    return _with_bot(entrant, partial(_build, entrant, alone, conditions), conditions)


def _build(student: Entrant, source: Source, conditions: Conditions) -> Bot:
    def announce(text: str) -> None:
        note(f"{student.title}: {text}")

    limits, python, sandbox = conditions.limits, conditions.python, conditions.sandbox
    name = source.path.as_posix()
    return bot_from_source(name, source, limits, announce, python=python, sandbox=sandbox)


def _with_bot(entrant: Entrant, build: Callable[[], Bot], conditions: Conditions) -> Entrant:
    try:
        bot = build().given(conditions.settings)._replace(one_core=conditions.one_core)
        conditions.check(bot)
        if bot.source is None:
            with ExitStack() as stack:  # or a file that cannot be run would end the contest
                start(bot, b"", stack, None, None)
        elif not bot.source.text.strip():
            raise InputError(f"{bot.name} is empty")
    except (FlagError, Unavailable):
        raise
    except InputError as error:
        return entrant._replace(error=str(error))
    except ToolError as error:
        excuse = f"it is this machine's fault: {error}"
        return entrant._replace(error=excuse, is_machines_fault=True)
    return entrant._replace(bot=bot)


def _announced(entrant: Entrant) -> Entrant:
    for text in entrant.notes:
        note(f"{entrant.title}: {text}.")
    if entrant.error:
        said = "; ".join(filter(None, [entrant.error, entrant.advice]))
        lines = said.split("\n")[:_ERROR_LINES_SHOWN]
        note(f"{entrant.title} cannot play: " + "\n    ".join(lines))
    if entrant.bot and (withheld := entrant.bot.withheld_note()):
        note(withheld if entrant.name == entrant.bot.name else f"{entrant.title}: {withheld}")
    return entrant
