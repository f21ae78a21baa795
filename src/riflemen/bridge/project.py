"""A toolkit project: finding it in a folder, and reading its files and its config.ini."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from riflemen.bridge.pom import Pom
from riflemen.errors import InputError
from riflemen.text import decode, read_bytes, shorten

MAX_BYTES = 200_000_000
SETTINGS = "config/config.ini"
_FIRST_LEAGUE_SETTINGS = "config/level1/config.ini"
_VALUES = {
    "type": ("solo|opti|multi", "solo, opti or multi"),
    "max_players": ("[1-9]", "a number from 1"),
    "sorting_order": ("asc|desc", "asc or desc"),
}
_LITTER = re.compile(r"\..*|node_modules|.*(~|\.(bak|orig|swp))|thumbs\.db|desktop\.ini", re.I)
_ESCAPES = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}


class Project(NamedTuple):
    folder: Path
    files: Mapping[str, bytes]  # pom.xml, config/, src/main/ and what pom.xml names, by their paths
    settings: Mapping[str, str]

    @property
    def sources(self) -> dict[str, bytes]:
        """The files that the build reads."""
        return {name: data for name, data in self.files.items() if not name.startswith("config/")}


def find_project(folder: Path) -> Project:
    """The solo game in this folder, or in its one subfolder that has a game."""
    try:
        found = [folder] if _has_game(folder) else sorted(filter(_has_game, folder.iterdir()))
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from None
    if not found:
        raise InputError(
            f"{folder} holds no game: neither it nor a subfolder has both pom.xml and config/"
        )
    if len(found) > 1:
        raise InputError(f"{folder} holds several games; name one: {', '.join(map(str, found))}")
    return _read_project(found[0])


def _has_game(folder: Path) -> bool:
    return os.path.isfile(folder / "pom.xml") and os.path.isdir(folder / "config")  # noqa: PTH112, PTH113


def _read_project(folder: Path) -> Project:
    named = Pom(read_bytes(folder / "pom.xml", MAX_BYTES)).named_paths
    places = {"pom.xml", "config", "src/main", *filter(_is_inside, named)}
    files, room = {}, MAX_BYTES
    for path in sorted({path for place in places for path in _files_in(folder / place)}):
        if (room := room - path.stat().st_size) < 0:
            raise InputError(f"{folder}: the game's files are more than {MAX_BYTES // 10**6} MB")
        files[path.relative_to(folder).as_posix()] = read_bytes(path, MAX_BYTES)
    return Project(folder, files, _solo_settings(folder, files))


def _solo_settings(folder: Path, files: Mapping[str, bytes]) -> dict[str, str]:
    """A value that was misread here would turn the scores round, so it must be a known one."""
    inis = [name for name in (SETTINGS, _FIRST_LEAGUE_SETTINGS) if name in files]
    settings: dict[str, str] = {}
    for name in inis:
        own = {k.lower(): v for k, v in read_settings(decode(files[name], folder / name)).items()}
        for key, (pattern, allowed) in _VALUES.items():
            if key in own and not re.fullmatch(pattern, own[key], re.IGNORECASE):
                raise InputError(
                    f"{folder / name}: {key} is {shorten(own[key])!r}, but must be {allowed}, "
                    "with no quotes or comment"
                )
        settings |= own
    if not settings.keys() & {"type", "max_players"}:
        lack = "sets neither type nor max_players" if inis else "is missing"
        raise InputError(f"{folder / SETTINGS} {lack}, and it must say what kind of game this is")
    kind = settings.get("type", "").lower()
    if kind == "multi" or settings.get("max_players", "1") != "1":
        raise InputError(
            f"{folder} is a game for several players, by its config.ini; only solo and "
            "optimisation games can be played"
        )
    if kind == "opti" or (not kind and "criteria" in settings):
        for key in ("criteria", "sorting_order"):
            if not settings.get(key):
                raise InputError(f"{folder / inis[0]}: an optimisation game must set {key}")
    return settings


def _is_inside(path: str) -> bool:
    """Not the whole folder, which may hold the user's bot, nor a path that leaves it."""
    return bool(re.fullmatch(r"(?!target\b)\w[\w.-]*(/\w[\w.-]*)*/?", path))


def _files_in(place: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(place):
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        paths = (Path(parent, name) for name in names if not _LITTER.fullmatch(name))
        yield from filter(os.path.isfile, paths)
    yield from filter(os.path.isfile, [place])


def read_settings(text: str) -> dict[str, str]:
    """config.ini, which is a Java properties file. Blanks after a value are dropped."""
    entry = r"^[ \t\f]*(?:[#!].*|((?:\\[\s\S]|[^\\\s=:])+)[ \t\f]*[=:]?[ \t\f]*((?:\\[\s\S]|.)*))"
    pairs = re.findall(entry, text, re.MULTILINE)
    return {_unescaped(key): _unescaped(value).strip() for key, value in pairs if key}


def _unescaped(text: str) -> str:
    def meaning(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else _ESCAPES.get(found[2], found[2] or "")

    units = re.sub(r"\\(?:u([0-9a-fA-F]{4})|\n[ \t\f]*|(.))", meaning, text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
