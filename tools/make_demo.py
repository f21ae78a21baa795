"""Write each viewer's intro replay, demo.js: one won game, played through the upload."""

import json
import re
from pathlib import Path

from art.invasion import showpiece
from riflemen.bridge.engine import Toolkit, open_toolkit
from riflemen.bridge.viewer import AGENT
from riflemen.errors import InputError
from riflemen.game import parse_opening
from riflemen.game.search import ranked
from riflemen.game.square import Squares
from riflemen.invasion import Field
from riflemen.kit.edition import AnyEdition, load_edition
from riflemen.kit.results import Case
from riflemen.upload.sources import java_build
from script import run_script

ROOT = Path(__file__).parent.parent
OPENING = "E7 C8"


def classic_game() -> tuple[Squares, list[str]]:
    try:
        opening = parse_opening(OPENING)
    except InputError as error:
        raise InputError(f"{__file__}: choose another OPENING: {error}") from None
    return opening, [str(square) for square in ranked(opening)[0] if square not in opening]


def invasion_game() -> tuple[Field, list[str]]:
    field, answer = showpiece()
    return field, [answer]


GAMES = {"classic": classic_game, "invasion": invasion_game}


def demo_path(edition: AnyEdition) -> Path:
    return edition.folder(ROOT) / "src/main/resources/view/demo.js"


def in_order(view: str) -> str:
    """The toolkit lists a frame's updates, and a group's children, by their addresses."""
    header, _, body = view.strip().partition("\n")
    data = json.loads(body)
    frame = data.get("frame", data)
    if "entitymodule" in frame:
        head, rest = re.split(r"(?:^|(?<=\n))U", frame["entitymodule"], maxsplit=1)
        rest = re.sub(r"(?<= ch )[\d,]+", lambda ids: ",".join(sorted(ids[0].split(","))), rest)
        frame["entitymodule"] = f"{head}U{';'.join(sorted(rest.split(';')))}"
    return f"{header}\n{json.dumps(data, separators=(',', ':'), sort_keys=True)}\n"


def demo(toolkit: Toolkit) -> str:
    setup, lines = GAMES[toolkit.game.name]()
    game = toolkit.play_upload(Case("demo", setup), lines)
    if not game.won:
        raise InputError(
            "Python's rules accept the intro's game, but Java's do not. "
            f"`riflemen check -e {toolkit.game.name}` shows where they differ."
        )
    content = {"views": [in_order(view) for view in game.replay["views"]], "agents": [AGENT]}
    return f"export const demo = {json.dumps(content, indent=1)};\n"


def main() -> None:
    for each in map(load_edition, GAMES):
        with open_toolkit(java_build(ROOT, each, print), each) as engine:
            demo_path(each).write_bytes(demo(engine).encode())


if __name__ == "__main__":
    run_script(main)
