"""How the fast search packs a node into a few words, which are called its state.

Each item has a field of bits.

- A field of n digits and a guard bit above them holds 2**n + room - 1. Covering the item subtracts
  1, so the guard bit says whether there is room. Most items have room for one, and need no digits.
- An item with colours has two bits for each binary digit of a colour's number, which say that the
  digit may still be 0, and may still be 1. An entry needs one of each pair, and clears the other.
- To branch on a counted item, each child takes one of its options and bans the earlier ones, so
  that no solution comes in two orders. For that, each of those options has a bit, its switch.
"""

from collections import defaultdict

import numpy as np

from riflemen.cover.fast import planes
from riflemen.cover.fast.lists import Lists, Numbers
from riflemen.cover.fast.planes import ALL, Planes, States
from riflemen.cover.matrix import Matrix

NEVER, ALWAYS = 0, 1  # two bits that are the same in every node
CHANGES_WORDS = 2_000_000  # the most in the table of what each option changes
TEST_CELLS = 1000


class Packing:
    """Its options have two kinds of entry that the matrix's lack. `loose` comes first, in those
    that can be added to a solution, and a switch comes last. The search branches on a counted
    item only if it has a loose option."""

    def __init__(self, matrix: Matrix) -> None:
        loose = matrix.loose_options()
        branching = set().union(*(matrix.options[n] for n in loose)).intersection(matrix.counted)
        switched = [n for n, row in enumerate(matrix.options) if not branching.isdisjoint(row)]
        self.loose = len(matrix.room) + len(matrix.coloured)
        self.entries = self.loose + 1 + len(switched)
        switches = range(self.loose + 1, self.entries)
        options = list(map(sorted, matrix.options))
        for option in loose if any(matrix.slack) else ():
            options[option].insert(0, self.loose)
        for switch, option in zip(switches, switched, strict=True):
            options[option].append(switch)
        self.options = Lists.of(options)
        self._switches = np.full(len(options), -1)  # an entry with no bits
        self._switches[switched] = switches

        # For each primary item:
        self.once = matrix.primary
        self.slack = np.array([0] * self.once + list(matrix.slack), np.int64)
        self.fewest = np.array(matrix.room[: len(self.slack)], np.int64) - self.slack
        self.can_branch = np.arange(len(self.slack)) < self.once
        self.can_branch[list(branching)] = True

        # For each entry: its word, its field there, what it takes from it, and how many digits.
        self._words, self._widths = np.zeros((2, self.entries + 1), np.intp)
        self._fields, self._changes = np.zeros((2, self.entries + 1), np.uint64)
        self.rows = np.zeros(self.entries, np.int32)  # its plane, of those from `open_entries`
        self._root, self._digits, self._end = [1 << ALWAYS], [0], ALWAYS + 1
        self._tests: dict[int, list[int]] = {}  # the bits that it needs, if its item has colours
        self._add_items(matrix)
        self.rows[self.loose] = self._add_field([self.loose], 1, 1)
        self._first_switch = self._end // 64 if switched else None
        for switch in switches:
            self._add_room(switch, 1)

        self.root = np.array(self._root, np.uint64)[:, None]
        self._digit_bits = np.array(self._digits, np.uint64)[:, None]
        self.height = 64 * len(self.root) + len(self._tests)
        self.rows[list(self._tests)] = np.arange(64 * len(self.root), self.height)
        tests = Lists.of(list(self._tests.values()))
        self._test_tables = list(tests.tables(np.arange(len(tests)), ALWAYS, TEST_CELLS))
        self._table: States | None = None
        if len(self.root) * len(options) <= CHANGES_WORDS:
            self._table = self._changes_of(np.arange(len(options)))

    def _add_items(self, matrix: Matrix) -> None:
        colours = defaultdict(list)
        for entry, item in enumerate(matrix.coloured, len(matrix.room)):
            colours[item].append(entry)
        for item, room in enumerate(matrix.room):
            if item in colours:
                self._add_colours(item, colours[item])
            else:
                self._add_room(item, room)

    def _add_room(self, entry: int, room: int) -> None:
        digits = self._widths[entry] = max(0, room - 1).bit_length()
        place = self._add_field([entry], digits + 1, (1 << digits) + room - 1)
        self._digits[-1] |= (1 << digits) - 1 << place % 64
        self._changes[entry], self.rows[entry] = 1 << place % 64, place + digits

    def _add_colours(self, item: int, entries: list[int]) -> None:
        digits = max(1, (len(entries) - 1).bit_length())
        place = self._add_field([item, *entries], 2 * digits, 4**digits - 1)
        # With no colour it needs a pair that no option has touched, and clears them all.
        self._tests[item], self._changes[item] = [place, place + 1], self._fields[item]
        for number, entry in enumerate(entries):
            needs = self._tests[entry] = [place + 2 * d + (number >> d & 1) for d in range(digits)]
            self._changes[entry] = int(self._fields[item]) - sum(1 << bit % 64 for bit in needs)

    def _add_field(self, entries: list[int], width: int, value: int) -> int:
        """The place of its lowest bit. No field runs over the end of a word."""
        if self._end + width > 64 * len(self._root):
            self._end = 64 * len(self._root)
            self._root.append(0)
            self._digits.append(0)
        place, self._end = self._end, self._end + width
        self._root[-1] |= value << place % 64
        for entry in entries:
            self._words[entry], self._fields[entry] = place // 64, (1 << width) - 1 << place % 64
        return place

    def open_entries(self, states: States, wanted: Numbers) -> Planes:
        """The nodes that have room for an entry are the plane that `rows` gives for it. That holds
        only for the entries in the wanted bytes of the states."""
        is_open = np.empty((self.height, -(-states.shape[1] // 64)), np.uint64)
        planes.fill_from(states, wanted, is_open)
        for tests, rows in self._test_tables:
            is_open[64 * len(states) + tests] = planes.across(np.bitwise_and, is_open, rows)
        return is_open

    def digit_rows(self, items: Numbers) -> Numbers:
        """For each digit, the plane of each item's room less 1."""
        widths = self._widths[items]
        places = np.arange(widths.max(initial=1))[:, None]
        return np.where(places < widths, self.rows[items] - widths + places, NEVER)

    def bits_that_matter(self, items: Numbers, entries: Numbers) -> States:
        """The fields of these items and entries."""
        matters = np.zeros(len(self._words), bool)
        matters[items] = matters[entries] = True
        bits = np.zeros(len(self.root), np.uint64)
        bits[0] = 1 << ALWAYS
        np.bitwise_or.at(bits, self._words[matters], self._fields[matters])
        return bits[:, None]

    def bytes_that_matter(self, items: Numbers, entries: Numbers) -> Numbers:
        return np.flatnonzero(self.bits_that_matter(items, entries).astype("<u8").view(np.uint8))

    def root_after(self, options: list[int]) -> States:
        """The state in which these options are chosen. They must not clash."""
        entries = self.options.take(np.array(options, np.intp)).values
        is_shared = self.rows[entries] >= 64 * len(self.root)
        colours = np.flatnonzero(np.bincount(entries[is_shared]))  # each once
        entries = np.append(entries[~is_shared], colours)
        return self.root - self._sum(self._changes, entries, np.zeros_like(entries), 1)

    def choose(self, states: States, options: Numbers) -> None:
        """Change each node by an option, which must be live in it."""
        changes = self._changes_of(options)
        if self._tests:  # an option of the same colour may have cleared the bits already
            changes &= states | self._digit_bits
        states -= changes

    def _changes_of(self, options: Numbers) -> States:
        if self._table is not None:
            return self._table.take(options, axis=1)
        entries = self.options.take(options)
        return self._sum(self._changes, entries.values, entries.owners(), len(options))

    def _sum(self, bits: Planes, entries: Numbers, owners: Numbers, nodes: int) -> States:
        """For each node, the bits of the entries that it owns."""
        total = np.zeros((len(self.root), nodes), np.uint64)
        np.add.at(total.ravel(), self._words.take(entries) * nodes + owners, bits.take(entries))
        return total

    def switches(self, nodes: int, parents: Numbers, choices: Numbers) -> States | None:
        """For each node, the switches of its children's options, if the problem has any."""
        if self._first_switch is None:
            return None
        found = self._sum(self._fields, self._switches.take(choices), parents, nodes)
        return found[self._first_switch :]

    def ban_earlier(self, states: States, options: Numbers, switches: States) -> None:
        """In each node, clear those of its switches that come before its option's."""
        own = self._switches.take(options)
        words = np.arange(len(states) - len(switches), len(states))[:, None]
        word, bit = self._words.take(own), self._fields.take(own)
        earlier = np.where(words < word, ALL, np.where(words == word, bit - (bit > 0), 0))
        states[-len(switches) :] &= ~(switches & earlier)
