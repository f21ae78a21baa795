"""CodinGame's player alone on a page, for the tests and the screenshots of a game's viewer."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from playwright.sync_api import Browser, Page

from chromium import wait_for_drawing, watch_for_trouble
from riflemen.bridge.viewer import AGENT
from riflemen.pages.games.server import Server

SCENE_WIDTH = 1920
_PAGE = b"""<!doctype html><link rel="icon" href="data:,"><script src="player.js"></script>
<style>body { margin: 0 } iframe { width: 100vw; height: 100vh; border: 0; display: block }</style>
<body><script>
const player = window['cg-player'].default({
  viewerUrl: '/core/Drawer.js', src: './player.html', libraries: { PIXI6: './lib/pixi6.js' },
});
player.on('error', (error) => console.error(error.message, error.cause));
player.createIframe(document.body);
// It then draws only when something changes, which spares a machine with no graphics card.
player.setOptions({ showConsole: false, showRankings: false, showSmallRankings: false,
  showReplayPrompt: false, shareable: false, asyncRendering: false });
</script>"""
_LOAD = """(game) => new Promise((done) => {
  player.on('parsedGameInfo', () => done());
  player.sendFrames(game);
})"""


class BarePlayer:
    def __init__(self, page: Page, trouble: list[str]) -> None:
        self.page, self.trouble = page, trouble
        self.canvas = page.frame_locator("iframe").locator("canvas:visible").first

    def load(self, views: Sequence[str], frame: int = 0) -> None:
        """Show the end of this frame of a game."""
        frames = [{"view": view.removeprefix("KEY_FRAME"), "keyframe": True} for view in views]
        self.page.evaluate(_LOAD, {"agents": [AGENT], "frames": frames, "tooltips": []})
        self.page.mouse.move(0, 0)
        self.seek(frame)

    def seek(self, frame: int, progress: float = 1) -> None:
        self.page.evaluate(f"player.pause(); player.setFrame({frame}, {100 * progress})")
        wait_for_drawing(self.canvas)

    def point(self, x: float, y: float) -> None:
        """Move the mouse to this place in the 1920x1080 scene."""
        box = self.canvas.bounding_box()
        assert box
        scale = box["width"] / SCENE_WIDTH
        self.page.mouse.move(box["x"] + x * scale, box["y"] + y * scale)
        wait_for_drawing(self.canvas)


@contextmanager
def bare_player(browser: Browser, view: Mapping[str, bytes], width: int) -> Iterator[BarePlayer]:
    """`view` is what `assemble_view` returns. The player starts on the intro replay."""
    with Server(0) as server, server.serving(), browser.new_page() as page:
        server.files = {**view, "bare.html": _PAGE}
        page.set_viewport_size({"width": width, "height": width * 9 // 16 + 120})
        player = BarePlayer(page, watch_for_trouble(page, server.url))
        page.goto(f"{server.url}bare.html")
        player.canvas.wait_for(timeout=90_000)
        yield player
