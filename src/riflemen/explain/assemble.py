"""One self-contained page, from the files in page/ and a trace."""

import json
from pathlib import Path
from string import Template

from riflemen.explain.dance import link_changes
from riflemen.explain.trace import MAX_SNAPSHOTS, Trace, is_primary, square_of
from riflemen.explain.trace_file import to_json

PAGE = Path(__file__).with_name("page")
SCRIPTS = ("model", "caption", "board", "items", "links", "history", "pointing", "main")


def assemble(trace: Trace) -> str:
    data = {
        **to_json(trace),
        "limit": MAX_SNAPSHOTS,
        "rows": list(trace.options.values()),
        "squares": list(map(square_of, trace.options)),
        "primary": list(map(is_primary, trace.items)),
        "links": list(link_changes(trace)),
    }
    return Template(_read("index.html")).substitute(
        style=_read("style.css"),
        # With no "<" in it, no name in a trace can end the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script="\n".join(_read(f"{name}.js") for name in SCRIPTS),
    )


def _read(name: str) -> str:
    return (PAGE / name).read_text("utf-8")
