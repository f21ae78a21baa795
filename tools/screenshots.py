"""Take the pictures in docs/images/ from the product itself."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser

from chromium import launch, open_replay, show_turn, wait_for_drawing

IMAGES = Path(__file__).parent.parent / "docs/images"
RIFLEMEN = [sys.executable, "-m", "riflemen"]
FRAME_MS = 110


def replay(browser: Browser) -> None:
    command = [*RIFLEMEN, "watch", "reference", "--opening", "E7 C8 G3", "--no-browser"]
    page = browser.new_page(viewport={"width": 1264, "height": 700}, reduced_motion="reduce")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            open_replay(page, server.stdout.readline().strip())
            canvas = show_turn(page, 0)
            page.mouse.move(0, 0)
            shots = [canvas.screenshot()]
            turns = page.locator("#turns button").count()
            for turn in range(1, turns):
                steps = 20 if turn == turns - 1 else 10
                for step in range(1, steps + 1):
                    page.evaluate(f"player.setFrame({turn}, {100 * step / steps})")
                    wait_for_drawing(canvas)
                    shots.append(canvas.screenshot())
        finally:
            server.terminate()
    frames = [Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots]
    # One palette and no dithering, so that a frame stores only what moved.
    both = Image.new("RGB", (frames[0].width, 2 * frames[0].height))
    both.paste(frames[0])
    both.paste(frames[-1], (0, frames[0].height))
    palette = both.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    waits = [1500, *[FRAME_MS] * (len(rest) - 1), 2500]
    first.save(IMAGES / "replay.gif", save_all=True, append_images=rest, duration=waits, loop=0)


def written_page(browser: Browser, command: str, place: str, hover: str, height: int) -> None:
    page = browser.new_page(viewport={"width": 1440, "height": height})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "page.html")
        subprocess.run([*RIFLEMEN, command, "-o", path], check=True)
        page.goto(path.as_uri() + place)
    page.hover(hover)
    page.screenshot(path=IMAGES / f"{command}.png")


if __name__ == "__main__":
    with launch() as instance:
        written_page(instance, "explain", "#step=4", '#compact [data-cell="CG g5"]', 905)
        written_page(instance, "tile", "", "h1", 870)
        replay(instance)
