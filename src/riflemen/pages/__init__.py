"""Pages are Jinja2 templates, which escape every value unless it is marked as markup."""

from collections.abc import Callable, Mapping
from pathlib import Path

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
    environment.filters.update(filters or {})
    # A script or a stylesheet goes into a page as it is: {{ asset("tiling/page.css") | safe }}
    environment.globals["asset"] = lambda path: (_PACKAGE / path).read_text("utf-8")
    return environment.get_template(template).render(values)
