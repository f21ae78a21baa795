"""The comparison and the tuning, each as one offline page whose plots are SVG."""

from collections.abc import Callable

from riflemen import pages
from riflemen.workbench.comparison_report import signed, span

_FILTERS: dict[str, Callable[..., object]] = {
    "place": "{:.2f}%".format,
    "signed": signed,
    "span": span,
}


def render(template: str, **values: object) -> str:
    return pages.render(f"workbench/page/{template}", _FILTERS, **values)
