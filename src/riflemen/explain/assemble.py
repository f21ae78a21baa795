"""One self-contained page, from the files in page/ and a trace."""

from riflemen.cover import Coloured
from riflemen.cover.arguments import item_of
from riflemen.cover.problem import ONCE
from riflemen.explain.snapshots import is_exhausted, snapshots
from riflemen.explain.trace import Trace, shared_start
from riflemen.pages import render
from riflemen.tiling.names import short_forms


def assemble(trace: Trace) -> str:
    problem = trace.problem
    subject = "riflemen" if problem.size else "tiling" if problem.tiling else "matrix"
    return render(
        f"explain/page/{subject}/page.html",
        subject=subject,
        problem=problem,
        trace=trace,
        counts={item: count for item, count in problem.primary.items() if count != ONCE},
        has_colours=any(isinstance(e, Coloured) for row in problem.options.values() for e in row),
        data=_data(trace),
    )


def _data(trace: Trace) -> dict[str, object]:
    """What model.js reads. Items and options go by their numbers, to keep a long search small."""
    problem, found = trace.problem, snapshots(trace)
    items = {item: number for number, item in enumerate(problem.items)}
    options = {option: number for number, option in enumerate(problem.options)}
    steps = []
    for before, choices, snapshot in zip([(), *trace.steps], trace.steps, found, strict=False):
        kept = shared_start(before, choices)
        added = [options[option] for option in choices[kept:]]
        starved = [items[item] for item in snapshot.starved]
        item = items[snapshot.item] if snapshot.item else None
        steps.append((kept, added, snapshot.parent, item, starved, snapshot.total))
    pieces = [*problem.tiling.pieces, *problem.tiling.placed] if problem.tiling else []
    labels = problem.tiling.labels if problem.tiling else []
    return {
        "items": [(item, problem.primary.get(item)) for item in problem.items],
        "options": [
            (name, sorted((items[item_of(e)], getattr(e, "colour", "")) for e in row))
            for name, row in problem.options.items()
        ],
        "size": problem.size,
        "tiling": problem.tiling and problem.tiling._asdict(),
        "shortNames": list(short_forms(dict(pieces), 2).items()),
        "shortLabels": list(short_forms(dict(labels), 3).items()),
        "steps": steps,
        "opening": min(shared_start(trace.steps[0], choices) for choices in trace.steps),
        "exhausted": is_exhausted(trace, found),
        "cut": trace.cut,
    }
