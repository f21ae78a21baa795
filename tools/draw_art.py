"""Render art/ into each edition's assets and cover. Needs rsvg-convert and the Lato font."""

import importlib
import io
import subprocess
from pathlib import Path

from PIL import Image

from art.shapes import svg
from riflemen.host.children import require
from riflemen.kit.edition import EDITIONS, load_edition
from script import run_script

ROOT = Path(__file__).parent.parent


def render(drawing: str, path: Path) -> None:
    png = subprocess.run(["rsvg-convert"], input=drawing.encode(), capture_output=True, check=True)
    picture = Image.open(io.BytesIO(png.stdout))
    if path.suffix == ".jpg":
        picture.convert("RGB").save(path, quality=86, subsampling=0, optimize=True)
    else:
        picture.save(path, optimize=True)


def draw(name: str) -> None:
    art = importlib.import_module(f"art.{name}")
    assets = load_edition(name).folder(ROOT) / "src/main/resources/view/assets"
    for file, drawing in art.assets().items():
        render(drawing, assets / file)
    cover = "cover.jpg" if name == "classic" else f"cover-{name}.jpg"
    render(svg(1920, 1080, art.cover()), ROOT / "docs/images" / cover)


def main() -> None:
    require("rsvg-convert", "install librsvg, and the Lato font")
    for edition in EDITIONS:
        draw(edition)


if __name__ == "__main__":
    run_script(main)
