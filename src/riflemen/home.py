"""Where the game lives: the folder that holds config/, bots/, pom.xml and the Java sources."""

from pathlib import Path
from typing import NamedTuple

from riflemen.errors import ToolError

# Any CodinGame game has config/ and pom.xml; only this one has a second edition.
_MARK = "editions/invasion/config"
_OWN = ("bots", "config", "editions", "pom.xml", "src")
_PACKAGE = Path(__file__).resolve().parent


class Home(NamedTuple):
    root: Path
    origin: str

    @property
    def is_bundle(self) -> bool:
        """Whether it is the installed package's copy, which nobody should edit."""
        return self.root == _PACKAGE / "bundle"

    def __str__(self) -> str:
        return f"{self.root} ({self.origin})"


def is_games_own(path: Path) -> bool:
    """Whether it is in the sources of any copy of the game."""
    path = path.resolve()
    roots = (folder for folder in path.parents if (folder / _MARK).is_dir())
    return any(path.relative_to(root).parts[0] in _OWN for root in roots)


def find_home() -> Home:
    """The checkout that we stand in, else an editable install's tree, else the wheel's copy."""
    here = Path.cwd()
    for home in (
        *(Home(folder, "the checkout you are in") for folder in (here, *here.parents)),
        Home(_PACKAGE.parent.parent, "the source tree of the editable install"),
        Home(_PACKAGE / "bundle", "the copy in the installed package"),
    ):
        if (home.root / _MARK).is_dir():
            return home
    raise ToolError("the game's files are missing from this installation; install it again")
