"""Imports point one way, as docs/architecture.md draws them."""

import ast
import graphlib
import importlib.util
import re
from functools import cache

import pytest

from riflemen.kit.edition import EDITIONS
from support import ROOT

SOURCE = ROOT / "src/riflemen"
# Root modules that any folder may import, because they import no folder.
COMMON = {path.stem for path in SOURCE.glob("*.py")} - {"__main__"} | {"kit", "host"}
MAY_IMPORT = {
    **{name: set() for name in (*COMMON, "cover", "judge")},
    "pages": {"judge"},
    "tiling": {"cover", "pages"},
    "explain": {"cover", "game", "tiling", "pages"},
    "bridge": {"judge"},
    "upload": {"bridge", "judge", "pages"},
    "game": {"judge", "upload"},
    "invasion": {"upload"},
    "workbench": {"pages", "judge"},
    "__main__": {"cli"},
}
MAY_IMPORT["cli"] = MAY_IMPORT.keys() - {"__main__"}


@cache
def imports(source):
    """The package's modules that each of its modules imports, in any way and at any depth."""
    paths = {
        path: path.relative_to(source.parent).with_suffix("").parts for path in source.rglob("*.py")
    }
    known = {".".join(parts).removesuffix(".__init__"): parts[1:] for parts in paths.values()}
    found = {}
    for path, parts in paths.items():
        named = []
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                named += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                relative = "." * node.level + (node.module or "")
                base = importlib.util.resolve_name(relative, ".".join(parts[:-1]))
                members = [f"{base}.{alias.name}" for alias in node.names]
                named += [member if member in known else base for member in members]
        found[parts[1:]] = {known[name] for name in named if name in known}
    return found


def wrong_ways(source):
    return [
        f"{'.'.join(module)} imports {'.'.join(other)}"
        for module, others in imports(source).items()
        for other in others
        if other[0] not in {module[0], *COMMON, *MAY_IMPORT[module[0]]}
    ]


def test_a_module_imports_only_from_below():
    assert wrong_ways(SOURCE) == []


def test_no_command_imports_the_module_that_loads_it():
    assert [m for m, others in imports(SOURCE).items() if ("cli", "main") in others] == [
        ("__main__",)
    ]


def test_no_modules_import_each_other_in_a_ring():
    graph = imports(SOURCE)
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(graph)


@pytest.mark.parametrize("name", ["text.py", "judge/pool.py", "judge/deeper/still.py"])
@pytest.mark.parametrize(
    "line",
    [
        "import riflemen.cli.main",
        "from riflemen import cli",
        "def late():\n    from riflemen.cli.main import main",
        "from {up}cli import main",
    ],
)
def test_a_wrong_import_is_seen_wherever_and_however_it_is_written(tmp_path, name, line):
    wrong = line.format(up="." * len(name.split("/")))
    for file, text in (("cli/__init__.py", ""), ("cli/main.py", ""), (name, wrong)):
        (tmp_path / "riflemen" / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "riflemen" / file).write_text(text)
    assert len(wrong_ways(tmp_path / "riflemen")) == 1


def test_only_invasions_own_folder_imports_it():
    importers = [
        m for m, others in imports(SOURCE).items() if any(o[0] == "invasion" for o in others)
    ]
    assert {module[0] for module in importers} == {"invasion"}


def test_only_the_parser_of_flags_sees_a_namespace():
    assert [path.name for path in SOURCE.rglob("*.py") if b"Namespace" in path.read_bytes()] == []


def questions_about_the_game(code):
    """The lines that compare a game's name, or ask for its class."""

    def is_question(node):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance":
            return bool(re.search(r"Edition|GameFile|ProjectGame", ast.unparse(node.args[1])))
        if not isinstance(node, ast.Compare | ast.Match):
            return False
        sides = [node.subject] if isinstance(node, ast.Match) else [node.left, *node.comparators]
        names = rf"""(game|edition)\.name$|["']({"|".join(EDITIONS)})["']"""
        return any(re.search(names, ast.unparse(side)) for side in sides)

    return [node.lineno for node in ast.walk(ast.parse(code)) if is_question(node)]


@pytest.mark.parametrize(
    "code",
    [
        'name == "invasion"',
        '"classic" != name',
        'name in ("classic", "other")',
        "self._game.name is other",
        "isinstance(game, Edition | int)",
        "match game.name:\n case _: pass",
    ],
)
def test_a_question_about_the_game_is_seen_however_it_is_written(code):
    assert questions_about_the_game(code) == [1]


def test_no_shared_code_asks_which_game_it_has():
    """Only the module that turns -e into a game may."""
    asking = [path for path in SOURCE.rglob("*.py") if questions_about_the_game(path.read_bytes())]
    assert [path.relative_to(SOURCE).as_posix() for path in asking] == ["cli/games.py"]
