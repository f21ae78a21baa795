"""The files of a replay: CodinGame's own player, this game's view, and a page to host them."""

import base64
import json
import re
from collections.abc import Sequence
from pathlib import Path

from riflemen.results import AnyResult
from riflemen.text import printable, printable_lines, shorten
from riflemen.toolkit.engine import Replay
from riflemen.toolkit.jvm import Jvm

PAGES = Path(__file__).with_name("pages")
# The toolkit's own test page and editors. All else is the player, or a file of the game's view.
_UNUSED = re.compile(
    r"app\.js|(test|statement|stub)\.(html|css|js)|lib/cginput\.js|images/statement/.*"
)
_WEB_FONT = re.compile(rb"<link href='//fonts\.googleapis\.com[^>]*>")
AVATAR = (
    "data:image/svg+xml;base64,"
    + base64.b64encode(
        b'<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">'
        b'<circle cx="32" cy="32" r="28" fill="#6cc7ff"/></svg>'
    ).decode()
)
AGENT = {"index": 0, "agentId": 0, "name": "Your bot", "avatar": AVATAR}


def assemble_view(jvm: Jvm) -> dict[str, bytes]:
    folder = Path(jvm.ask("assemble-view"))
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    files = {
        n: p.read_bytes() for n, p in paths.items() if p.is_file() and not _UNUSED.fullmatch(n)
    }
    files["player.html"] = _WEB_FONT.sub(b"", files["player.html"])
    return files


def site(jvm: Jvm, games: Sequence[tuple[AnyResult, Replay]]) -> dict[str, bytes]:
    """Each file by its path in the URL."""
    listed = [
        {
            "name": printable(game.case.name),
            "verdict": game.outcome.verdict,
            "agents": [AGENT],
            "frames": _frames(game, replay),
        }
        for game, replay in games
    ]
    own = {name: (PAGES / name).read_bytes() for name in ("watch.html", "watch.css", "watch.js")}
    return {**assemble_view(jvm), **own, "games.json": json.dumps(listed).encode()}


def _frames(game: AnyResult, replay: Replay) -> list[dict[str, object]]:
    frames: list[dict[str, object]] = [
        {"view": view.removeprefix("KEY_FRAME"), "keyframe": True, "gameInformation": summary}
        for view, summary in zip(replay["views"], replay["summaries"], strict=True)
    ]
    # The player shows a frame's output only when the frame names an agent.
    for frame, line in zip(frames[1:], (*game.transcript.lines, ""), strict=False):
        frame.update(agentId=0, stdout=printable(shorten(line, 200)))
    if game.transcript.stderr:
        frames[-1]["stderr"] = "\n".join(printable_lines(game.transcript.stderr))
    return frames
