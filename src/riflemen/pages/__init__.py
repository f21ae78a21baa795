"""Pages are Jinja2 templates, which escape every value unless it is marked as markup.

Every page extends base.html.
"""

import base64
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from markupsafe import Markup

from riflemen.kit.scores import mean_text, score_text
from riflemen.text import counted, percent, printable

_PACKAGE = Path(__file__).parents[1]


def render(
    template: str, filters: Mapping[str, Callable[..., object]] | None = None, /, **values: object
) -> str:
    """`template` is a path in this package, such as "tiling/page.html"."""
    import jinja2  # slow to import, and most commands write no page

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PACKAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update({**_FILTERS, **(filters or {})})
    environment.globals.update(asset=_asset, stylesheets=_stylesheets, modules=_modules)
    return environment.get_template(template).render(values)


def _name(text: str) -> Markup:
    """A user's name for something, whole. It wraps after _ or / if it can, and else anywhere."""
    parts = re.split(r"(?<=[_/])", printable(text))
    return Markup('<span class="name">{}</span>').format(Markup("<wbr>").join(filter(None, parts)))


_FILTERS: dict[str, Callable[..., object]] = {
    "counted": counted,
    "figure": score_text,
    "mean": mean_text,
    "name": _name,
    "percent": percent,
    "printable": printable,
}


def _asset(path: str | Path) -> Markup:
    """A file of this package, as it is."""
    return Markup((_PACKAGE / path).read_text("utf-8"))


def _with_suffix(suffix: str, files: Iterable[str | Path]) -> list[Path]:
    """A folder stands for the files in it."""
    paths = [_PACKAGE / file for file in files]
    listed = [sorted(path.iterdir()) if path.is_dir() else [path] for path in paths]
    return [path for some in listed for path in some if path.suffix == suffix]


def _stylesheets(files: Iterable[str | Path]) -> list[Markup]:
    return [_asset(path) for path in _with_suffix(".css", files)]


def _modules(files: Iterable[str | Path]) -> dict[str, str]:
    """An import map of data: URLs keeps modules apart in one file, with no bundler."""
    sources = {
        path.name: path.read_bytes() + f"//# sourceURL={path.name}".encode()
        for path in _with_suffix(".js", files)
    }
    return {
        name: f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(source).decode()}"
        for name, source in sources.items()
    }
