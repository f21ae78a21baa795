"""Every frame of the page, against dancing links as Knuth's paper has it."""

import json
import math
import re
from pathlib import Path
from typing import NamedTuple

import pytest

pytestmark = pytest.mark.needs("chromium")
WALK = Path(__file__).with_name("walk.js").read_text("utf-8")
NAIVE = "CA CB CC CD CE CF CG CH R1 R2 R3 R4 R5 R6 R7 R8"
CENTRE = "R5 CE R4 CD R6 CF R3 CC R7 CG R2 CB R8 CH R1 CA"
SEARCHES = {
    "": (NAIVE, "", False),
    "--order centre": (CENTRE, "", False),
    "A5 E2 --best": (NAIVE, "a5 e2", True),
    "A1 B3": (NAIVE, "a1 b3", False),
}


class State(NamedTuple):
    U: dict
    D: dict
    covered: frozenset

    def column(self, c):
        x = c
        while (x := self.D[x]) != c:
            yield x

    def listed(self):
        return {x for c in self.D if " " not in c for x in self.column(c)}

    def live(self):
        return {x.split()[1] for x in self.listed() if x.split()[0] not in self.covered}


class Move(NamedTuple):
    column: str
    rows: list  # in the order in which they moved
    before: State
    after: State


class Frame(NamedTuple):
    address: str
    own: list
    placed: list
    moves: list
    state: State
    chosen: str = ""  # the column to branch on


class Paper:
    """Algorithm DLX, in the paper's letters. An object is named "CG g5", and a header "CG"."""

    def __init__(self, primary, opening, whole):
        self.L, self.R, self.U, self.D, self.C, self.S = ({} for _ in range(6))
        columns = primary.split() + [kind + n for kind in "AB" for n in "ABCDEFGHIJKLMNO"]
        self.ring(["h", *primary.split()], self.L, self.R)
        rows = {}
        for f in range(8):
            for r in range(8):
                name, letter = f"{chr(97 + f)}{r + 1}", lambda n: chr(65 + n)
                own = f"C{letter(f)}", f"R{r + 1}", f"A{letter(f + r)}", f"B{letter(7 - f + r)}"
                rows[name] = [f"{c} {name}" for c in columns if c in own]
                self.ring(rows[name], self.L, self.R)
                self.C |= {x: x.split()[0] for x in rows[name]}
        for c in columns:
            objects = [x for x in self.C if self.C[x] == c]
            self.ring([c, *objects], self.U, self.D)
            self.L.setdefault(c, c), self.R.setdefault(c, c)
            self.S[c] = len(objects)

        self.covered, self.moves, self.frames, self.formations = set(), [], [], []
        self.placed, self.step, self.back, self.whole = opening.split(), 0, 0, whole
        for name in self.placed:
            for x in rows[name]:
                self.cover(self.C[x])
        if not self.search(self.placed[:]):
            best = max(self.formations, key=lambda f: total(f.placed), default=self.frames[-1])
            self.frames.append(Frame("#step=end", [], best.placed, [], best.state))

    @staticmethod
    def ring(names, backward, forward):
        for a, b in zip(names, names[1:] + names[:1], strict=True):
            forward[a], backward[b] = b, a

    @staticmethod
    def around(start, link):
        x = start
        while (x := link[x]) != start:
            yield x

    def state(self):
        return State(dict(self.U), dict(self.D), frozenset(self.covered))

    def cover(self, c):
        before, rows = self.state(), []
        self.L[self.R[c]], self.R[self.L[c]] = self.L[c], self.R[c]
        for i in self.around(c, self.D):
            rows.append(i.split()[1])
            for j in self.around(i, self.R):
                self.U[self.D[j]], self.D[self.U[j]] = self.U[j], self.D[j]
                self.S[self.C[j]] -= 1
        self.covered.add(c)
        self.moves.append(Move(c, rows, before, self.state()))

    def uncover(self, c):
        before, rows = self.state(), []
        for i in self.around(c, self.U):
            rows.append(i.split()[1])
            for j in self.around(i, self.L):
                self.S[self.C[j]] += 1
                self.U[self.D[j]] = self.D[self.U[j]] = j
        self.L[self.R[c]] = self.R[self.L[c]] = c
        self.covered.remove(c)
        self.moves.append(Move(c, rows, before, self.state()))

    def frame(self, own, chosen=""):
        address = f"#step={self.step}" + (f"&back={self.back}" if self.back else "")
        self.frames.append(Frame(address, own, self.placed[:], self.moves, self.state(), chosen))
        self.moves = []

    def search(self, own):
        """True to stop at a formation."""
        self.step, self.back = self.step + 1, 0
        c = min(self.around("h", self.R), key=self.S.get, default="")
        self.frame(own, c)
        if not c:
            self.formations.append(self.frames[-1])
            return not self.whole
        if not self.S[c]:
            return False
        self.cover(c)
        for r in self.around(c, self.D):
            self.placed.append(r.split()[1])
            for j in self.around(r, self.R):
                self.cover(self.C[j])
            if self.search(self.placed[-1:]):
                return True
            for j in self.around(r, self.L):
                self.uncover(self.C[j])
            if self.D[r] == c:
                self.uncover(c)
            self.back += 1
            self.frame([self.placed.pop()])
        return False


def total(squares):
    return sum(math.hypot(ord(name[0]) - 97, int(name[1]) - 1) for name in squares)


def parts_of(frame):
    for n, move in enumerate(frame.moves, 1):
        chosen = frame.chosen if n == len(frame.moves) else ""
        address = f"{frame.address}&item={n}"
        placed = [name for name in frame.placed if name not in move.after.live()]
        yield Frame(address, frame.own, placed, [move], move.after, chosen)
    if not frame.moves:
        yield frame


def having(marks, *wanted):
    return {name for name, classes in marks.items() if set(wanted) & set(classes.split())}


def check_caption(seen, frame, before):
    is_undo = "back" in frame.address
    others = [row for move in frame.moves for row in move.rows if row not in frame.own]
    assert seen["turns"] == others
    assert having(seen["squares"], "back" if is_undo else "left") == set(others)
    assert having(seen["squares"], "left" if is_undo else "back") == set()
    assert having(seen["squares"], "lifted") == set(frame.own if is_undo else [])
    assert (seen["mood"] == "undo") == is_undo
    if frame.moves:
        verbs = ("Uncovering", "relinks") if is_undo else ("Covering", "unlinks")
        pattern = r"{} (.*?)(?: \(.*\))? {} (.*)\b(\w+) other option[^:]*(?:: (.*))?\.$"
        lines, own, count, listed = re.search(pattern.format(*verbs), seen["arrival"]).groups()
        assert lines.split() == [move.column for move in frame.moves]
        assert count == str(len(others) or "no")
        assert listed is None or listed.split() == others
        assert bool(own) == bool((before.live() ^ frame.state.live()) & set(frame.own))
    if frame.moves and "item" not in frame.address:
        sign = "+" if is_undo else "\N{MINUS SIGN}"
        counts = [f"{m.column}{sign}{len(set(m.rows) - set(frame.own))}" for m in frame.moves]
        assert seen["parts"] == counts

    offered = [x.split()[1] for x in frame.state.column(frame.chosen)] if frame.chosen else []
    assert having(seen["lists"], "branch") == ({frame.chosen} if offered else set())
    is_dead = bool(frame.chosen and not offered)
    assert ("Dead end" in seen["outlook"]) == is_dead == bool(having(seen["lists"], "starved"))
    if offered:
        said = rf"Next is {frame.chosen} .* {len(offered)} live options?: {' '.join(offered)}\."
        assert re.match(said, seen["outlook"])
        assert having(seen["squares"], "offered") == set(offered)


def check_marks(seen, frame, before):
    now, was = frame.state.listed(), before.listed()
    riflemen = {x for x in frame.state.U if x.split()[-1] in frame.placed}
    kept = {x for x in now if x.split()[0] in frame.state.covered}
    assert having(seen["squares"], "placed") == set(frame.placed)
    assert having(seen["squares"], "live") == frame.state.live()
    for view in (seen["lists"], seen["matrix"]):
        assert having(view, "covered") == frame.state.covered
        assert having(view, "live") == now - kept
        assert having(view, "kept") == kept - riflemen
        assert having(view, "left") == was - now - riflemen
        assert having(view, "back") == now - was
        assert (having(view, "placed"), having(view, "out")) == (riflemen, riflemen - now)


def check_links(seen, frame, before):
    (up, down, covered), now, was = frame.state, frame.state.listed(), before.listed()
    for x, (*lines, story) in seen["links"].items():
        four = [(x, "up", up), (x, "down", down), (up[x], "down", down), (down[x], "up", up)]
        assert lines == [f"{a.split()[-1]}.{way} → {to[a].split()[-1]}" for a, way, to in four]
        if x in now and x not in was:
            neighbours = {before.U[x].split()[-1], before.D[x].split()[-1]}
            assert story.startswith("Just relinked")
            assert set(re.findall(r"\b[A-Ra-h][A-O1-8]\b", story.split(". ")[1])) == neighbours
        elif x in now:
            assert story.startswith("Set aside" if x.split()[0] in covered else "Linked")
        else:
            assert story.startswith("Just unlinked" if x in was else "Unlinked")


def check_walk(walked, search, item_by_item):
    frames = Paper(*SEARCHES[search]).frames
    if item_by_item:
        frames = [part for frame in frames for part in parts_of(frame)]
    assert [seen["address"] for seen in walked] == [frame.address for frame in frames]
    for seen, frame in zip(walked, frames, strict=True):
        print(frame.address)  # shown on a failure
        assert seen["links"]
        assert not re.search("undefined|NaN|null", seen["arrival"] + seen["outlook"])
        for check in (check_caption, check_marks, check_links):
            check(seen, frame, frame.moves[0].before if frame.moves else frame.state)


@pytest.mark.parametrize(
    ("search", "item_by_item", "every"),
    [
        *((search, False, 32) for search in SEARCHES),
        ("A1 B3", True, 64),
        *(
            pytest.param(search, item_by_item, 1, marks=pytest.mark.long)
            for search in SEARCHES
            for item_by_item in (False, True)
        ),
    ],
)
def test_every_frame_is_the_papers(visit, search, item_by_item, every):
    walked = visit(*search.split()).evaluate(WALK, {"itemByItem": item_by_item, "every": every})
    check_walk(json.loads(walked), search, item_by_item)
