"""A game in one Python file: its docstring, `play(player, seed)` and LOWER_IS_BETTER."""

import ast
import html
import inspect
import linecache
import random
import re
import sys
import traceback
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from hashlib import sha256
from numbers import Real
from pathlib import Path
from types import CodeType, ModuleType

from riflemen.errors import InputError
from riflemen.judge import game_process
from riflemen.kit.game import Game
from riflemen.kit.player import Lost, NoAnswer, Player
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase, Case, Ending
from riflemen.kit.scores import as_score, win_text
from riflemen.kit.secret import secret_key
from riflemen.text import printable, read_text, shorten

MAX_BYTES = 1_000_000
USUAL_SEEDS = range(1, 21)
_MODULE = "riflemen_game"


class GameFile(Game):
    """The file is read once, so that a run never mixes two sets of rules."""

    has_seeds = needs_own_process = True
    setup_noun = "seed"
    path: Path

    def __init__(self, path: Path) -> None:
        self.path, self.name, self._text = path, printable(path.stem), read_text(path, MAX_BYTES)
        self._file, self.starters = str(path.absolute()), path.parent
        self.prepare()

    def prepare(self) -> None:
        """Load it once, on a cluster's worker too, which may lack what it imports."""
        try:
            facts = game_process.call(GameFile._inspect, self)
        except game_process.GameStopped as stop:
            raise InputError(f"{self._place(stop.frames)}: as it was loaded, it {stop}") from None
        self.lower_is_better, self._docstring, self._rules = facts

    @property
    def argument(self) -> str:
        return f"./{self.path}" if str(self.path).startswith("-") else str(self.path)

    @property
    def rules(self) -> str:
        """Its comments, docstrings and layout are no part of them."""
        return str(self._rules)

    def usual_cases(self) -> range:
        return USUAL_SEEDS

    def seed_case(self, seed: int) -> AnyCase:
        return Case(f"seed {seed}", seed, ("--seeds", str(seed)), seed=seed)

    def secret_cases(self, secret: str) -> list[AnyCase]:
        key = secret_key(secret)
        digests = {n: sha256(b"%d %b" % (n, key)).digest() for n in USUAL_SEEDS}
        return [
            Case(f"secret {n}", int.from_bytes(digest[:8]) >> 1, kind="validator")
            for n, digest in digests.items()
        ]

    def parse(self, test_in: str) -> int:
        return int(test_in)

    def statement(self, language: str) -> str:
        if not self._docstring:
            raise self.lacks("statement", f"begin {self.path} with a docstring")
        return "".join(map(_paragraph, self._docstring.split("\n\n")))

    def play(self, player: Player, setup: int) -> Ending:
        try:
            self._seed(setup)  # for what the module draws as it is loaded
            play = self._load().play
            self._seed(setup)
            return _ending(play(player, setup))
        except (Lost, NoAnswer):
            raise
        except BaseException as error:
            trace = traceback.TracebackException.from_exception(error)
            trace.stack[:] = (frame for frame in trace.stack if frame.filename != __file__)
            message = f"The game failed: {shorten(_named(error), 200)}"
            return Ending(Verdict.ERROR, printable(message), traceback="".join(trace.format()))

    def _seed(self, seed: int) -> None:
        random.seed(seed)
        if "numpy" in self._text:
            import numpy  # slow to import

            numpy.random.seed(divmod(seed, 2**32))  # it takes 32 bits at a time

    def _load(self) -> ModuleType:
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = self._file
        exec(_compiled(self._text, str(self.path))[1], vars(module))
        return module

    def _inspect(self, _: object) -> tuple[bool, str | None, str]:
        """Load it, and give its LOWER_IS_BETTER, its docstring and the digest of its rules."""
        try:
            names = vars(self._load())
        except BaseException as error:
            place = self._place(traceback.extract_tb(error.__traceback__))
            if isinstance(error, SyntaxError) and error.filename == str(self.path):
                place = f"{self.path}:{error.lineno}"
            raise InputError(f"{place}: {_named(error)}{self._one_file_advice(error)}") from None
        try:
            inspect.signature(names["play"]).bind("player", "seed")
        except (KeyError, TypeError, ValueError):
            raise InputError(
                f"{self.path} is not a game: it has no function play(player, seed)"
            ) from None
        if "lower_is_better" in names and "LOWER_IS_BETTER" not in names:
            raise InputError(f"{self.path}: write lower_is_better in capitals, or it has no effect")
        if not isinstance(lower := names.get("LOWER_IS_BETTER", False), bool):
            raise InputError(f"{self.path}: LOWER_IS_BETTER is True or False, not {lower!r}")
        tree, _ = _compiled(self._text, str(self.path))
        return lower, ast.get_docstring(tree), _digest(tree)

    def _place(self, frames: Iterable[traceback.FrameSummary]) -> str:
        lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        return f"{self.path}:{lines[-1]}" if lines else str(self.path)

    def _one_file_advice(self, error: BaseException) -> str:
        if isinstance(error, EOFError):
            return ". It reads stdin, as a bot does: -e names the game's file"
        name = isinstance(error, ModuleNotFoundError) and error.name
        if name and Path(self._file).with_name(f"{name}.py").exists():
            return f". A game is one file: copy what {name}.py holds into it"
        return ""


@cache  # or each match would repeat the compiler's warnings
def _compiled(text: str, name: str) -> tuple[ast.Module, CodeType]:
    linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name
    tree = ast.parse(text, name)
    return tree, compile(tree, name, "exec")


def _ending(returned: object) -> Ending:
    if isinstance(returned, bool) or not isinstance(returned, Real | Decimal | None):
        fault = f"{shorten(repr(returned))}, but a score is a number, or None for no score"
    else:
        try:
            score = None if returned is None else as_score(returned)
            return Ending(Verdict.ACCEPTED, win_text(score), score)
        except ValueError as error:
            fault = f"a score that is {error}"
    return Ending(Verdict.ERROR, printable(f"The game returned {fault}."))


def _named(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}{text and ': '}{text}"


def _digest(tree: ast.Module) -> str:
    """Unlike ast.dump, it leaves out empty fields, which each version of Python adds to."""
    digest = sha256()
    unread: list[tuple[int, str, object]] = [(0, "", tree)]  # each with its depth and its field
    while unread:
        depth, field, node = unread.pop()
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue  # a docstring
        if isinstance(node, list):
            unread += [(depth, field, item) for item in node]
        elif isinstance(node, ast.AST):
            unread += [(depth + 1, n, v) for n, v in ast.iter_fields(node) if v is not None]
            digest.update(f"{depth} {field} {type(node).__name__}\n".encode())
        else:
            digest.update(f"{depth} {field} {node!a}\n".encode())
    return digest.hexdigest()[:16]


def _paragraph(text: str) -> str:
    """One with an indented or a listed line keeps its lines and spaces."""
    lines = text.strip("\n").split("\n")
    tag = "pre" if any(line.startswith((" ", "\t", "- ", "* ")) for line in lines) else "p"
    body = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape("\n".join(lines)))
    return f"<{tag}>{body}</{tag}>\n"
