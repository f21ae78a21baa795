"""The files of a replay: CodinGame's own player, this game's view, and a page to host them."""

import base64
import re
from pathlib import Path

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


def site(jvm: Jvm) -> dict[str, bytes]:
    """Each file by its path in the URL."""
    return assemble_view(jvm) | {path.name: path.read_bytes() for path in PAGES.glob("watch*")}
