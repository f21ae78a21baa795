"""The files of a replay: CodinGame's own player and this game's view."""

import base64
import re
from pathlib import Path
from zipfile import ZipFile

from riflemen.bridge.jvm import Jvm
from riflemen.bridge.maven import download_runner

# The toolkit's own test page and editors. All else is the player, or a file of the game's view.
_UNUSED = re.compile(
    r"app\.js|(test|statement|stub)\.(html|css|js)|lib/(cginput|player)\.js|images/statement/.*"
)
_LAST_FOR_PIXI_4, _PLAYER = "3.15.2", ("player.html", "player.js", "lib/pixi4.js")
_WEB_FONT = re.compile(rb"<link href='//fonts\.googleapis\.com[^>]*>")
_AVATAR = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">'
    b'<circle cx="32" cy="32" r="28" fill="#6cc7ff"/></svg>'
)
AGENT = {
    "index": 0,
    "agentId": 0,
    "name": "Your bot",
    "avatar": f"data:image/svg+xml;base64,{base64.b64encode(_AVATAR).decode()}",
}


def assemble_view(jvm: Jvm) -> dict[str, bytes]:
    folder = Path(jvm.ask("assemble-view"))
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    files = {
        n: p.read_bytes() for n, p in paths.items() if p.is_file() and not _UNUSED.fullmatch(n)
    }
    if "player.html" not in files:  # the player of an old toolkit cannot be put in another page
        with ZipFile(download_runner(_LAST_FOR_PIXI_4)) as jar:
            files |= {name: jar.read(f"view/{name}") for name in _PLAYER}
    files["player.html"] = _WEB_FONT.sub(b"", files["player.html"])
    return files


def replay_files(jvm: Jvm) -> dict[str, bytes]:
    """Without the intro, whose avatars a published game fetches from the site."""
    return assemble_view(jvm) | {
        "demo.js": b"export const demo = null;",
        "riflemen-drawer.js": Path(__file__).with_name("drawer.js").read_bytes(),
        "riflemen-avatar.svg": _AVATAR,
    }
