"""Names where there is little room."""

from collections.abc import Collection
from itertools import chain, count

from riflemen.host.terminal import width_of

FITS = 3  # columns that can be read in one square


def short_forms(names: Collection[str], width: int) -> dict[str, str]:
    """A different short form of each: itself if it fits, else its start, else with another end."""
    found = {name: name for name in names if width_of(name) <= FITS}
    taken = set(found)
    for name in names:
        if name not in found:
            start = name[: max(n for n in range(len(name)) if width_of(name[:n]) <= width)]
            stem = start[:-1] or start
            rest = reversed(name[len(start) :])
            ends = (stem + end for end in rest if width_of(stem + end) <= FITS)
            numbered = (f"{stem}{n}" if n < 10 else str(n) for n in count(2))
            found[name] = next(form for form in chain([start], ends, numbered) if form not in taken)
            taken.add(found[name])
    return found
