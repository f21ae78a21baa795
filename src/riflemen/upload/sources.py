"""Which files make an edition's Java game, and the local build that adds the bridge to them."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath

from riflemen.bridge import maven
from riflemen.bridge.pom import Pom
from riflemen.home import find_home
from riflemen.kit.edition import AnyEdition

_OWN = ("src/main/java", "src/main/resources")
_SHARED = (
    "pom.xml",
    *(f"src/main/java/com/codingame/game/{name}.java" for name in ("Player", "Rules", "Wording")),
)
_LITTER = re.compile(r"\..*|.*(~|\.(bak|orig|swp|class|pyc?))|thumbs\.db|desktop\.ini", re.I)


def upload_sources(root: Path, game: AnyEdition) -> dict[str, Path]:
    """The Java game's files, by their name in the upload."""
    return _find(root, _SHARED) | _find(game.folder(root), _OWN)


def in_checkout(name: str, game: AnyEdition) -> str:
    """Where the file with this name in the upload is kept, from the root."""
    return name if name in _SHARED else PurePosixPath(game.place, name).as_posix()


def java_build(root: Path, game: AnyEdition, announce: Callable[[str], None]) -> maven.Build:
    paths = upload_sources(root, game)
    try:
        return maven.build_edition({n: path.read_bytes() for n, path in paths.items()}, announce)
    except maven.BrokenSources as error:
        message = re.sub(r"src/main/[\w/]+\.java", lambda m: in_checkout(m[0], game), str(error))
        raise maven.BrokenSources(message) from None


def site_jar() -> Path:
    """It has the site's stylesheet and stub generator, which a game's own old toolkit may lack."""
    return maven.download_runner(Pom((find_home().root / "pom.xml").read_bytes()).toolkit_version)


def _find(folder: Path, places: Iterable[str]) -> dict[str, Path]:
    paths = (path for place in places for path in (folder / place, *(folder / place).rglob("*")))
    files = {p.relative_to(folder).as_posix(): p for p in paths if p.is_file()}
    return {n: files[n] for n in sorted(files) if not any(map(_LITTER.fullmatch, n.split("/")))}
