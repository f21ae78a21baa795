"""The solver's own links at each snapshot."""

from collections.abc import Iterator

from riflemen.cover.links import Links
from riflemen.cover.matrix import Matrix
from riflemen.explain.annotate import annotate
from riflemen.explain.trace import Trace


def link_changes(trace: Trace) -> Iterator[list[int]]:
    """For each snapshot: cell, up, down, and so on, for each cell that differs from the one before.

    Cells are numbered with the items' heads first, then option by option.
    """
    item_numbers = {item: number for number, item in enumerate(trace.items)}
    rows = [[item_numbers[item] for item in items] for items in trace.options.values()]
    links = Links(Matrix(rows, 0, [1] * len(trace.items)), ())
    in_lists = {(cell.option, head.number): cell for head in links.items for cell in head.cells()}
    cells = [*links.items, *(in_lists[o, item] for o, row in enumerate(rows) for item in row)]
    numbers = {cell: number for number, cell in enumerate(cells)}

    used: list[str] = []
    known: dict[int, tuple[int, int]] = {}
    for wanted in _covered_in_order(trace):
        while used != wanted[: len(used)]:
            links.items[item_numbers[used.pop()]].release()
        for item in wanted[len(used) :]:
            links.items[item_numbers[item]].use()
            used.append(item)
        now = {n: (numbers[cell.up], numbers[cell.down]) for n, cell in enumerate(cells)}
        yield [x for n, pair in now.items() if known.get(n) != pair for x in (n, *pair)]
        known = now


def _covered_in_order(trace: Trace) -> list[list[str]]:
    """The order matters: a cell that leaves its list keeps the neighbours that it had just then."""
    notes = annotate(trace)
    orders: list[list[str]] = []
    for (choices, _), note in zip(trace.snapshots, notes, strict=True):
        if note.parent is None:
            orders.append([item for option in choices for item in trace.options[option]])
        else:
            branch = notes[note.parent].item
            own = sorted(trace.options[choices[-1]], key=trace.items.index)
            start = own.index(branch) if branch in own else 0
            orders.append(orders[note.parent] + own[start:] + own[:start])
    return orders
