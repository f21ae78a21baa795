"""Take the pictures in docs/images/ from the product itself: all, or those that are named."""

import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page

from bare_player import bare_player
from chromium import launch
from riflemen.bridge.engine import open_toolkit
from riflemen.bridge.viewer import assemble_view
from riflemen.invasion.best import answer_paths
from riflemen.kit.case_files import read_case
from riflemen.kit.edition import AnyEdition, load_edition
from riflemen.kit.results import Case
from riflemen.upload.sources import java_build
from workbench_pictures import workbench

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs/images"
RIFLEMEN = [sys.executable, "-m", "riflemen"]
FRAME_MS = 110


def _upload_replay(
    edition: AnyEdition, setup: object, lines: Sequence[str]
) -> tuple[list[str], dict[str, bytes]]:
    with open_toolkit(java_build(ROOT, edition, print), edition) as toolkit:
        views = toolkit.play_upload(Case("", setup), lines).replay["views"]
        return views, assemble_view(toolkit.jvm)


def replay(browser: Browser) -> None:
    """The player stands still for each picture: drawn in software, it cannot keep up with play."""
    edition = load_edition("classic")
    opening = edition.parse("3\nE7\nC8\nG3")
    best = edition.drawing and edition.drawing.best(opening)
    assert best
    views, files = _upload_replay(edition, opening, best.lines)
    with bare_player(browser, files, 800) as player:
        player.load(views)
        shots = [player.canvas.screenshot()]
        for turn in range(1, len(views)):
            steps = 20 if turn == len(views) - 1 else 10
            for step in range(1, steps + 1):
                player.seek(turn, step / steps)
                shots.append(player.canvas.screenshot())
    frames = [Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots]
    # One palette and no dithering, so that a frame stores only what moved.
    both = Image.new("RGB", (frames[0].width, 2 * frames[0].height))
    both.paste(frames[0])
    both.paste(frames[-1], (0, frames[0].height))
    palette = both.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    waits = [1500, *[FRAME_MS] * (len(rest) - 1), 2500]
    first.save(IMAGES / "replay.gif", save_all=True, append_images=rest, duration=waits, loop=0)


def invasion(browser: Browser) -> None:
    """The best answer known for a 64x64 test."""
    edition = load_edition("invasion")
    folder = edition.folder(ROOT)
    field = edition.parse(read_case(folder / "config/test21.json", edition).test_in)
    answer = answer_paths(folder, field)[0].read_text("utf-8").strip()
    views, files = _upload_replay(edition, field, [answer])
    with bare_player(browser, files, 1280) as player:
        player.load(views)
        player.seek(1)
        picture = Image.open(io.BytesIO(player.canvas.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / "invasion.png", optimize=True)


def written_page(browser: Browser, command: str, height: int, place: str = "") -> Page:
    page = browser.new_page(viewport={"width": 1440, "height": height}, reduced_motion="reduce")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "page.html")
        env = os.environ | {"RIFLEMEN_HISTORY": folder}
        subprocess.run([*RIFLEMEN, *command.split(), "-o", path], check=True, env=env)
        page.goto(path.as_uri() + place)
    return page


def explain(browser: Browser) -> None:
    page = written_page(browser, "explain draughtboard", 905, "#step=2011")
    page.click("h1")
    page.screenshot(path=IMAGES / "explain.png")


def tile(browser: Browser) -> None:
    written_page(browser, "tile", 918).screenshot(path=IMAGES / "tile.png")


def _save_down_to(page: Page, panel: str, name: str) -> None:
    box = page.locator(panel).bounding_box()
    assert box
    assert page.viewport_size
    width, height = page.viewport_size["width"], box["y"] + box["height"] + 11
    page.screenshot(
        path=IMAGES / name, full_page=True, clip={"x": 0, "y": 0, "width": width, "height": height}
    )


def games(browser: Browser) -> None:
    """The annealer beside the best answer known, with its worst region outlined."""
    page = written_page(browser, "play annealing -e invasion --test 21", 900)
    page.click("#worst")
    page.get_by_title("Show the whole board").click()
    _save_down_to(page, "#stage", "games.png")


def turns(browser: Browser) -> None:
    """The example game, halfway through its fire."""
    command = "play examples/firebreak/good.py -e examples/firebreak/firebreak.py --seeds 1-5"
    page = written_page(browser, f"{command} --time-scale 20", 680)
    page.set_viewport_size({"width": 1280, "height": 680})
    page.click("#turns [data-number='9']")
    page.click("h1")
    _save_down_to(page, "#turn", "turns.png")


def ranking(browser: Browser) -> None:
    """The class's page, and the private page of a student whose bot crashes on some cases."""
    bots = "annealing reference greedy swaps_x_and_y post_on_a_rock"
    flags = "-e invasion --secret the-secret-of-the-pictures --time-scale 5"
    page = written_page(browser, f"rank {bots} {flags} --set TIME_MS=100", 768)
    page.set_viewport_size({"width": 1200, "height": 676})
    page.screenshot(path=IMAGES / "ranking.png")

    samples = load_edition("invasion").folder(ROOT) / "bots"
    sent = ["greedy.py", "crashed/swaps_x_and_y.py", "illegal/post_on_a_rock.py"]
    with tempfile.TemporaryDirectory() as folder:
        for number, name in enumerate(sent, 1):
            own = Path(folder, f"class/Participant_410{number}_assignsubmission_file")
            own.mkdir(parents=True)
            (own / "bot.py").write_bytes((samples / name).read_bytes())
        command = [*RIFLEMEN, "rank", "class", *flags.split(), "--feedback", "feedback"]
        subprocess.run(command, cwd=folder, check=True)
        page.goto(Path(folder, "feedback/Participant_4102.html").as_uri())
    page.set_viewport_size({"width": 1000, "height": 700})
    page.screenshot(path=IMAGES / "feedback.png")


PICTURES = {
    take.__name__: take
    for take in (explain, tile, games, turns, replay, invasion, workbench, ranking)
}

if __name__ == "__main__":
    with launch() as instance:
        for name in sys.argv[1:] or PICTURES:
            PICTURES[name](instance)
