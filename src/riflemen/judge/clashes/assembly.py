"""The functions and variables in gcc's assembly output, and each instruction's source line.

Only the output of the site's kind of compiler is understood: gcc for x86-64 Linux.
"""

import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

# Code that does not depend on where, or whether, the same file defines what it calls.
FLAGS = "-S -g1 -w -fPIC -fno-inline -fnon-call-exceptions -fno-ipa-stack-alignment"
_END = "the end"
# After each source file, it gives the compiler's own start-up code a place outside the bot's lines.
ENDING = f'\n\n#line 1 "{_END}"\nextern char the_end_of_the_file;\n'

_START_UP = re.compile(r"_Z41__static_init|_GLOBAL__sub_|__tls_init")
_NAME = re.compile(r"(?<![%@\w.])(?:[^\W\d]|\.)[\w.$]*")
_JUMP_TARGET = re.compile(r"\.L\d+")
_OTHER_LABEL = re.compile(r"\.L(?!C\d|\d)\w+")  # for unwinding and for the debugger
_NO_CONTENT = re.compile(
    r"\.(cfi_|(p2)?align|type|size|hidden|internal|protected|ident|file)|"
    + r"\.local|#|$|"
    + _OTHER_LABEL.pattern
)
_STORAGE = re.compile(r"-?\d*\(%[re][bs]p\b|%\w+")
_HOUSEKEEPING = re.compile(r"nop|push|pop|leave|ret|mov[lq]? [^$@\d]*$|jmp L|L:")
# Of at most four bytes, or of a floating-point number, so that it cannot be a pointer.
_LOADS_NUMBER = re.compile(
    r"(?!lea|xchg)\w+([bwl]|s[sd]|slq) .*\(%rip\), |(cmp|test|i?div|i?mul)[bwl] .*\(%rip\)"
)
_STACK_SIZE = re.compile(r"(add|sub)q \$-?\d+, %rsp")


class Place(NamedTuple):
    file: str
    line: int


class Line(NamedTuple):
    text: str  # with @ for each of `names`
    names: tuple[str, ...]
    place: Place | None


class Definition(NamedTuple):
    lines: list[Line]
    is_variable: bool  # that the program can change

    @property
    def names(self) -> Iterator[str]:
        return (name for line in self.lines for name in line.names)


class Listing:
    """Of one run of the compiler. Symbols are as the linker spells them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.definitions: dict[str, Definition] = {}
        self.public: set[str] = set()  # other files see these
        self.mergeable: set[str] = set()  # of those, the ones that each file may define
        self._run_at_start: list[str] = []
        self._read(lines)
        # A constructor has two symbols. The compiler may make either an alias of the other.
        for name, (body, _) in list(self.definitions.items()):
            if body and body[0].text == ".set @" and not is_start_up(target := body[0].names[0]):
                self.definitions[name] = self.definitions.get(target, self.definitions[name])

    def is_private(self, name: str) -> bool:
        return name in self.definitions and name not in self.public

    def start_up(self) -> dict[Place, list[Line]]:
        """What runs before `main`, in order, by the source line that asks for it."""
        steps: dict[Place, list[Line]] = {}
        for name in self._run_at_start:
            if not is_start_up(name) and (place := self.place_of(name)):
                steps.setdefault(place, []).append(Line("call @", (name,), place))
        for name in filter(is_start_up, self.definitions):
            lines = self.definitions[name].lines
            if name == "__tls_init":  # which first notes that it has run, on a variable's line
                lines = [*dropwhile(lambda line: not line.text.startswith("movb $1,"), lines)][1:]
            for line in loosened(lines):
                if line.place and line.place.file != _END:
                    steps.setdefault(line.place, []).append(line)
        return steps

    def may_change(self, variable: str, initialised_at: Place | None) -> bool:
        """After its initialiser. `variable` is its name in the source."""
        symbols = {
            symbol
            for symbol, definition in self.definitions.items()
            if definition.is_variable and source_name(symbol) == variable
        }
        for user, definition in self.definitions.items():
            for line in definition.lines:
                is_initialiser = is_start_up(user) and line.place == initialised_at
                only_sets = is_initialiser and "(%rip)" in line.text and "lea" not in line.text
                if symbols & {*line.names} and not (only_sets or _LOADS_NUMBER.match(line.text)):
                    return True
        return False

    def place_of(self, name: str) -> Place | None:
        lines = self.definitions[name].lines if name in self.definitions else []
        return next((line.place for line in lines if line.place), None)

    def _read(self, lines: Iterable[str]) -> None:
        files: dict[str, str] = {}
        targets: dict[str, str] = {}  # renumbered in each function
        section, place = ".text", None
        body: list[Line] = []
        for line in lines:
            word, _, rest = " ".join(line.strip().split(None, 1)).partition(" ")
            if word in (".text", ".data", ".bss", ".section"):
                section = rest if word == ".section" else word
            elif word == ".file" and (found := re.match(r'(\d+) (?:".*" )?"(.*)"$', rest)):
                files[found[1]] = _unescaped(found[2])
            elif word == ".loc" and (found := re.match(r"(\d+) (\d{1,10})", rest)):
                place = Place(files.get(found[1], ""), int(found[2]))
            elif word in (".globl", ".global", ".weak"):
                self.public.add(rest)
                self.mergeable.update([rest] if word == ".weak" else [])
            elif word in (".comm", ".set"):
                name, _, value = rest.partition(",")
                size_or_alias = Line(*_without_names(f"{word} {value}"), None)
                self.definitions[name] = Definition([size_or_alias], word != ".set")
            elif section.startswith((".debug", ".note")) or _NO_CONTENT.match(word):
                continue
            elif section.startswith((".init_array", ".fini_array")):
                self._run_at_start.append(rest)
            elif word.endswith(":") and not _JUMP_TARGET.match(word):
                body, targets, place = [], {}, None
                self.definitions[word[:-1]] = Definition(body, _is_writable(section))
            else:
                text = f"{word} {rest}"
                if ".L" in text and '"' not in text:
                    text = _renumbered(text, targets)
                is_code = section.startswith(".text")
                body.append(Line(*_without_names(text), place if is_code else None))


def is_understood(predefined_macros: str) -> bool:
    names = predefined_macros.split()
    return "__x86_64__" in names and "__linux__" in names and "__clang__" not in names


def is_start_up(symbol: str) -> bool:
    """Whether the compiler made this function out of all the file's initialisers."""
    return bool(_START_UP.match(symbol))


def loosened(lines: Iterable[Line]) -> Iterator[Line]:
    """Without the registers, stack slots and jumps that the rest of a function decides."""
    for line in lines:
        text = _STORAGE.sub("", line.text.replace("%L", "L%"))
        if line.names or not (_HOUSEKEEPING.match(text) or _STACK_SIZE.match(line.text)):
            yield line._replace(text=text)


def source_name(symbol: str) -> str:
    """Such as "best" for _ZN4beamL4bestE, or for best.0."""
    if not symbol.startswith("_Z"):
        return symbol.partition(".")[0]
    name, rest = symbol, symbol[2:]
    before = r"\D*" if symbol.startswith("_ZZ") else "[NKL]*"  # _ZZ is a function's own variable
    while found := re.match(rf"{before}(\d{{1,4}})", rest):
        end = found.end() + int(found[1])
        name, rest = rest[found.end() : end], rest[end:]
    return name


def _renumbered(text: str, targets: dict[str, str]) -> str:
    return _JUMP_TARGET.sub(lambda found: targets.setdefault(found[0], f"%L{len(targets)}"), text)


@lru_cache(maxsize=1 << 14)
def _without_names(text: str) -> tuple[str, tuple[str, ...]]:
    word, _, operands = text.partition(" ")
    if '"' in operands:
        return text, ()
    operands = _OTHER_LABEL.sub("0", operands).replace(".localalias", "@PLT")
    return f"{word} {_NAME.sub('@', operands)}", tuple(_NAME.findall(operands))


def _is_writable(section: str) -> bool:
    return bool(re.match(r"\.[tl]?(bss|data)(?!\.rel\.ro|.*DW\.ref)", section))


def _unescaped(text: str) -> str:
    octal = re.sub(r"\\([0-3][0-7]{2}|.)", lambda c: chr(int(c[1], 8)) if c[1][1:] else c[1], text)
    return os.fsdecode(octal.encode("latin-1"))
