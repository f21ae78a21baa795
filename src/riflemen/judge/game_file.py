"""A game in one Python file: its docstring, `play(player, seed)` and LOWER_IS_BETTER."""

import ast
import html
import inspect
import linecache
import numbers
import os
import random
import re
import sys
import traceback
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Any

from riflemen.errors import InputError
from riflemen.judge import game_process
from riflemen.kit.game import Game
from riflemen.kit.player import Lost, NoAnswer, Player
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase, Case, Ending
from riflemen.kit.scores import score_text
from riflemen.kit.secret import secret_key
from riflemen.text import printable, read_text, shorten

MAX_BYTES = 1_000_000
USUAL_SEEDS = range(1, 21)
LARGEST_SCORE = 1e100  # so that any sum is finite
_MODULE = "riflemen_game"
_THIS_PROCESS = os.urandom(8)


class GameFile(Game):
    """The file is read once, so that a run never mixes two sets of rules."""

    has_seeds = needs_own_process = True
    setup_noun = "seed"
    path: Path

    def __init__(self, path: Path) -> None:
        self.path, self.name, self._text = path, printable(path.stem), read_text(path, MAX_BYTES)
        self._file, self.starters = str(path.absolute()), path.parent
        self._parse()
        self._try()

    def _try(self) -> None:
        self._tried_in = _THIS_PROCESS
        try:
            self.lower_is_better = game_process.call(GameFile._try_out, self)
        except game_process.GameStopped as stop:
            raise InputError(f"{self._place(stop.frames)}: as it was loaded, it {stop}") from None

    @property
    def argument(self) -> str:
        return f"./{self.path}" if str(self.path).startswith("-") else str(self.path)

    @cached_property
    def rules(self) -> str:
        """Its comments, docstrings and layout are no part of them."""
        tree = self._parse()
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                node.body = node.body[ast.get_docstring(node) is not None :]
        return sha256(_outline(tree).encode(errors="surrogatepass")).hexdigest()[:16]

    def prepare(self) -> None:
        if self._tried_in != _THIS_PROCESS:  # a cluster's worker may lack what it imports
            self._try()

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
        if not (text := ast.get_docstring(self._parse())):
            raise self.lacks("statement", f"begin {self.path} with a docstring")
        return "".join(map(_paragraph, text.split("\n\n")))

    def play(self, player: Player, setup: int) -> Ending:
        try:
            random.seed(setup)  # for what the module draws as it is loaded
            play = self._load().play
            random.seed(setup)
            return _ending(play(player, setup))
        except (Lost, NoAnswer):
            raise
        except BaseException as error:
            trace = traceback.TracebackException.from_exception(error)
            trace.stack[:] = (frame for frame in trace.stack if frame.filename != __file__)
            message = f"The game failed: {shorten(_named(error), 200)}"
            return Ending(Verdict.ERROR, printable(message), traceback="".join(trace.format()))

    def _parse(self) -> ast.Module:
        try:
            compile(self._text, str(self.path), "exec")  # it finds more than `parse` does
            return ast.parse(self._text)
        except SyntaxError as error:
            raise InputError(f"{self.path}:{error.lineno}: {_named(error)}") from None
        except (RecursionError, MemoryError):
            raise InputError(f"{self.path} is nested too deeply") from None

    def _load(self) -> ModuleType:
        name = str(self.path)
        linecache.cache[name] = len(self._text), None, self._text.splitlines(keepends=True), name
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = self._file
        exec(compile(self._text, name, "exec"), vars(module))
        return module

    def _try_out(self, _: object) -> bool:
        """Load it, and give its LOWER_IS_BETTER."""
        try:
            module = self._load()
        except BaseException as error:
            place = self._place(traceback.extract_tb(error.__traceback__))
            raise InputError(f"{place}: {_named(error)}{self._one_file_advice(error)}") from None
        try:
            inspect.signature(getattr(module, "play", None) or 0).bind("player", "seed")  # type: ignore[arg-type]
        except (TypeError, ValueError):
            raise InputError(
                f"{self.path} is not a game: it has no function play(player, seed)"
            ) from None
        if not isinstance(lower := getattr(module, "LOWER_IS_BETTER", False), bool):
            raise InputError(f"{self.path}: LOWER_IS_BETTER is True or False, not {lower!r}")
        return lower

    def _place(self, frames: Any) -> str:
        lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        return f"{self.path}:{lines[-1]}" if lines else str(self.path)

    def _one_file_advice(self, error: BaseException) -> str:
        if isinstance(error, EOFError):
            return ". It reads stdin, as a bot does: -e names the game's file"
        name = isinstance(error, ModuleNotFoundError) and error.name
        if name and Path(self._file).with_name(f"{name}.py").exists():
            return f". A game is one file: copy what {name}.py holds into it"
        return ""


def _ending(score: Any) -> Ending:
    if score is None:
        return Ending(Verdict.ACCEPTED, "Passed.")
    if isinstance(score, bool) or not issubclass(type(score), numbers.Real):
        fault = f"returned {shorten(repr(score))}, but a score is a number, or None for no score"
    elif not abs(score) < LARGEST_SCORE:
        fault = f"returned a score that is not a finite number within {LARGEST_SCORE:g} of zero"
    else:
        is_whole = abs(score) < 2**63 and isinstance(score, numbers.Integral)
        value = int(score) if is_whole else float(score)
        return Ending(Verdict.ACCEPTED, f"Score {score_text(value)}.", value)
    return Ending(Verdict.ERROR, printable(f"The game {fault}."))


def _named(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}{text and ': '}{text}"


def _outline(node: object) -> str:
    """Like ast.dump, but without the empty fields, which each version of Python adds to."""
    if isinstance(node, ast.AST):
        fields = (f"{n}={_outline(v)}" for n, v in ast.iter_fields(node) if v not in (None, []))
        return f"{type(node).__name__}({','.join(fields)})"
    return f"[{','.join(map(_outline, node))}]" if isinstance(node, list) else repr(node)


def _paragraph(text: str) -> str:
    """One with an indented or a listed line keeps its lines and spaces."""
    lines = text.strip("\n").split("\n")
    tag = "pre" if any(line.startswith((" ", "\t", "- ", "* ")) for line in lines) else "p"
    body = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape("\n".join(lines)))
    return f"<{tag}>{body}</{tag}>\n"
