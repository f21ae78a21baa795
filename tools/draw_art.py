"""Render art.py into the viewer's assets and the cover. Needs rsvg-convert and the Lato font."""

import io
import subprocess
from pathlib import Path

from PIL import Image

import art
from riflemen.game.search import ranked

ROOT = Path(__file__).parent.parent
ASSETS = ROOT / "src/main/resources/view/assets"


def render(svg: str, path: Path) -> None:
    png = subprocess.run(["rsvg-convert"], input=svg.encode(), capture_output=True, check=True)
    picture = Image.open(io.BytesIO(png.stdout))
    if path.suffix == ".jpg":
        picture.convert("RGB").save(path, quality=86, subsampling=0, optimize=True)
    else:
        picture.save(path, optimize=True)


def main() -> None:
    for sprite, width, height in (
        (art.placed, art.CELL, art.CELL),
        (art.early, art.CELL, art.CELL),
        (art.shade, art.CELL, art.CELL),
        (art.ufo, 180, 130),
        (art.puddle, 280, 180),
        (art.blast, 230, 230),
        (art.logo, 1010, 510),
    ):
        render(art.svg(width, height, sprite(), centred=True), ASSETS / f"{sprite.__name__}.png")
    render(art.svg(1920, 1080, art.background()), ASSETS / "background.jpg")
    formation = ranked(())[0]
    cover = art.cover(formation[1::3], formation)
    render(art.svg(1920, 1080, cover), ROOT / "docs/images/cover.jpg")


if __name__ == "__main__":
    main()
