"""The files of a replay: CodinGame's own player and this game's view."""

import base64
import re
from pathlib import Path

from riflemen.bridge.engine import Replay, summaries
from riflemen.bridge.jvm import Jvm
from riflemen.kit.edition import AnyEdition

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


def for_the_page(replay: Replay, game: AnyEdition) -> dict[str, list[str]]:
    """Each frame as the player takes it, and what happened in it."""
    return {
        "views": [view.removeprefix("KEY_FRAME") for view in replay["views"]],
        "turns": [f"The {game.setup_noun}", *summaries(replay)[1:]],
    }
