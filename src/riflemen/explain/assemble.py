"""One self-contained page, from the files in page/ and a trace."""

import json
from pathlib import Path
from string import Template

from riflemen.explain.annotate import annotate
from riflemen.explain.dance import Dance
from riflemen.explain.trace import MAX_SNAPSHOTS, Snapshot, Trace, board_size, is_primary, square_of

PAGE = Path(__file__).with_name("page")
STYLES = "layout marks narrow"
SCRIPTS = "model frames scene caption board items links history pointing address main"


def assemble(trace: Trace) -> str:
    return Template(_read("index.html")).substitute(
        style="\n".join(_read(f"{name}.css") for name in STYLES.split()),
        # With no "<" in it, no name in a trace can end the element that holds it.
        data=json.dumps(_data(trace), separators=(",", ":")).replace("<", "\\u003c"),
        script="\n".join(_read(f"{name}.js") for name in SCRIPTS.split()),
    )


def _data(trace: Trace) -> dict[str, object]:
    """The page gets the links and no entries, so it has nothing to disagree with."""
    dance = Dance(trace)
    pairs = enumerate(zip(trace.snapshots, dance.snapshots, strict=True))
    wrong = next((step for step, (told, real) in pairs if _live(told) != _live(real)), None)
    if wrong is not None:
        trace = trace._replace(snapshots=dance.snapshots)
        dance = Dance(trace)
    return {
        "size": board_size(trace.options),
        "items": [(item, is_primary(item)) for item in trace.items],
        "options": [(option, square_of(option)) for option in trace.options],
        "rows": dance.rows,
        "snapshots": [
            {"choices": " ".join(snapshot.choices), **note._asdict()}
            for snapshot, note in zip(trace.snapshots, annotate(trace), strict=True)
        ],
        "start": dance.start,
        "frames": dance.frames,
        "opening": dance.opening,
        "exhausted": dance.is_exhausted,
        "cut": trace.cut,
        "limit": MAX_SNAPSHOTS,
        "wrong": wrong,
    }


def _live(snapshot: Snapshot) -> dict[str, set[str]]:
    return {item: set(options) for item, options in snapshot.entries.items()}


def _read(name: str) -> str:
    return (PAGE / name).read_text("utf-8")
