"""Which files make an edition's Java game, and the local build that adds the bridge to them."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from riflemen.edition import AnyEdition
from riflemen.toolkit import maven

_OWN = ("src/main/java", "src/main/resources")
_SHARED = (
    "pom.xml",
    *(f"src/main/java/com/codingame/game/{name}.java" for name in ("Player", "Rules", "Wording")),
)
_BRIDGE = ("src/bridge/pom.xml", "src/bridge/java")
_LITTER = re.compile(r"\..*|.*(~|\.(bak|orig|swp|class|pyc?))|thumbs\.db|desktop\.ini", re.I)


def upload_sources(root: Path, edition: AnyEdition) -> dict[str, bytes]:
    """The Java game's files, by their path in the upload."""
    return _read(root, _SHARED) | _read(edition.folder(root), _OWN)


def java_build(root: Path, edition: AnyEdition, announce: Callable[[str], None]) -> maven.Build:
    return maven.build(upload_sources(root, edition) | _read(root, _BRIDGE), announce)


def _read(folder: Path, places: Iterable[str]) -> dict[str, bytes]:
    paths = (path for place in places for path in (folder / place, *(folder / place).rglob("*")))
    files = {p.relative_to(folder).as_posix(): p for p in paths if p.is_file()}
    return {n: p.read_bytes() for n, p in sorted(files.items()) if not _LITTER.fullmatch(p.name)}
