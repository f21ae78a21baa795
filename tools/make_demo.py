"""Write each viewer's intro replay, demo.js: one won game, played through the upload."""

import json
import re
from pathlib import Path

from art.invasion import SHOWPIECE, SHOWPIECE_ANSWER
from riflemen.contribution.sources import java_build
from riflemen.edition import AnyEdition, load_edition
from riflemen.game import parse_opening
from riflemen.game.search import ranked
from riflemen.results import Case
from riflemen.toolkit.engine import Toolkit, open_toolkit
from riflemen.toolkit.viewer import AGENT

ROOT = Path(__file__).parent.parent
OPENING = parse_opening("E7 C8")
GAMES = {
    "classic": (OPENING, [str(square) for square in ranked(OPENING)[0] if square not in OPENING]),
    "invasion": (SHOWPIECE, [SHOWPIECE_ANSWER]),
}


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
    setup, lines = GAMES[toolkit.edition.name]
    game = toolkit.play_upload(Case("demo", setup), lines)
    if not game.won:
        raise SystemExit(f"the intro's game is lost under today's rules: {game.summary}")
    content = {"views": [in_order(view) for view in game.replay["views"]], "agents": [AGENT]}
    return f"export const demo = {json.dumps(content, indent=1)};\n"


if __name__ == "__main__":
    for each in map(load_edition, GAMES):
        with open_toolkit(java_build(ROOT, each, print), each) as engine:
            demo_path(each).write_bytes(demo(engine).encode())
