"""What a Python file imports, as Python's own parser reads it."""

import ast
import warnings
from collections.abc import Iterator

_IMPORTERS = ("__import__", "import_module")


def syntax_error(text: str) -> SyntaxError | None:
    parsed = _parse(text)
    return parsed if isinstance(parsed, SyntaxError) else None


def imports(text: str, package: list[str]) -> Iterator[list[str]]:
    """Each dotted name that may be a module. A file that does not parse will say so when run."""
    tree = _parse(text)
    for node in ast.walk(tree) if isinstance(tree, ast.Module) else ():
        match node:
            case ast.Import(names):
                yield from (alias.name.split(".") for alias in names)
            case ast.ImportFrom(module, names, level) if level <= len(package):
                base = package[: len(package) - level + 1] if level else []
                base += module.split(".") if module else []
                yield from ([*base, a.name] if a.name != "*" else base for a in names)
            case ast.Assign([ast.Name("__all__")], ast.List(words) | ast.Tuple(words)) if package:
                yield from ([*package, *name] for name in map(_dotted, words) if name)
            case ast.Call(ast.Name(called) | ast.Attribute(attr=called), [word, *_]):
                if called in _IMPORTERS:
                    yield _dotted(word)


def _dotted(node: ast.expr) -> list[str]:
    """The parts of a module's name, if the node spells one out."""
    parts = str(node.value).split(".") if isinstance(node, ast.Constant) else []
    return parts if all(map(str.isidentifier, parts)) else []


def _parse(text: str) -> ast.Module | Exception:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, RecursionError, MemoryError) as error:
        return error
