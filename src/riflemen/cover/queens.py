"""Queens, or riflemen, as exact cover."""

from riflemen.cover.exact_cover import ExactCover


def queens(size: int = 8, *, centre_first: bool = False) -> ExactCover[str, str]:
    """Options are the squares a1, a2, ... Items are the files CA, CB, ... and ranks R1, R2, ...,
    which are primary, then the diagonals AA, AB, ... (from a1) and BA, BB, ... (from h1).

    `centre_first` lists ranks and files from the middle outwards, which settles ties better.
    """
    if size < 1:
        raise ValueError(f"a board has at least one square a side, not {size}")
    side, last = range(size), size - 1
    files = [f"C{letters(file)}" for file in side]
    ranks = [f"R{rank + 1}" for rank in side]
    falling, rising = ([kind + letters(n) for n in range(2 * size - 1)] for kind in "AB")
    options = {
        f"{letters(f).lower()}{r + 1}": (files[f], ranks[r], falling[f + r], rising[last - f + r])
        for f in side
        for r in side
    }
    primary = files + ranks
    if centre_first:
        outwards = sorted(side, key=lambda n: (abs(2 * n + 1 - size), -n))
        primary = [lines[n] for n in outwards for lines in (ranks, files)]
    return ExactCover(options, primary, falling + rising)


def letters(number: int) -> str:
    """A to Z, then AA, AB and so on."""
    return (letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)
