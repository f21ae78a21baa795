"""Write the viewer's intro replay, demo.js: one won game, played through the upload."""

import json
import re
from pathlib import Path

from riflemen.classic.edition import EDITION as CLASSIC
from riflemen.contribution.sources import java_build
from riflemen.game import parse_opening
from riflemen.game.search import ranked
from riflemen.results import Case
from riflemen.toolkit.engine import Toolkit, open_toolkit
from riflemen.toolkit.viewer import AGENT

ROOT = Path(__file__).parent.parent
DEMO = ROOT / "src/main/resources/view/demo.js"
OPENING = parse_opening("E7 C8")


def in_order(view: str) -> str:
    """The toolkit lists a frame's updates, and a group's children, by their addresses."""
    header, _, body = view.strip().partition("\n")
    data = json.loads(body)
    frame = data.get("frame", data)
    head, updates = re.split(r"(?:^|(?<=\n))U", frame["entitymodule"], maxsplit=1)
    updates = re.sub(r"(?<= ch )[\d,]+", lambda ids: ",".join(sorted(ids[0].split(","))), updates)
    frame["entitymodule"] = f"{head}U{';'.join(sorted(updates.split(';')))}"
    return f"{header}\n{json.dumps(data, separators=(',', ':'), sort_keys=True)}\n"


def demo(toolkit: Toolkit) -> str:
    moves = [str(square) for square in ranked(OPENING)[0] if square not in OPENING]
    replay = toolkit.play_upload(Case("demo", OPENING), moves).replay
    content = {"views": [in_order(view) for view in replay["views"]], "agents": [AGENT]}
    return f"export const demo = {json.dumps(content, indent=1)};\n"


if __name__ == "__main__":
    with open_toolkit(java_build(ROOT, CLASSIC, print), CLASSIC) as engine:
        DEMO.write_bytes(demo(engine).encode())
