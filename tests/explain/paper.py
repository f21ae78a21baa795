"""Dancing links as Knuth's paper has it. It shares no code with the product."""

import math
from typing import NamedTuple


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
