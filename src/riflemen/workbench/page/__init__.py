"""The comparison and the tuning, each as one offline page whose plots are SVG."""

from collections.abc import Callable

from riflemen import pages
from riflemen.text import counted, percent, printable
from riflemen.workbench.comparison_report import signed, span

_FILTERS: dict[str, Callable[..., object]] = {
    "counted": counted,
    "grouped": "{:,.0f}".format,
    "percent": percent,
    "place": "{:.2f}%".format,
    "printable": printable,
    "signed": signed,
    "span": span,
}


def render(template: str, **values: object) -> str:
    return pages.render(f"workbench/page/{template}", _FILTERS, **values)
