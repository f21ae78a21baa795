"""What a Python file imports, as Python's own parser reads it."""

import ast
import warnings
from collections.abc import Iterator

_IMPORTERS = ("__import__", "import_module")


def imports(text: str, path: str) -> Iterator[list[str]]:
    """Each dotted name that may be a module. A file that does not parse will say so when run."""
    tree, own = _parse(text), path.removesuffix(".py").split("/")
    package = own[:-1]
    for node in ast.walk(tree) if tree else ():
        match node:
            case ast.Import(names):
                yield from (alias.name.split(".") for alias in names)
            case ast.ImportFrom(module, names, level) if level <= len(package):
                base = package[: len(package) - level + 1] if level else []
                base += module.split(".") if module else []
                yield from ([*base, a.name] if a.name != "*" else base for a in names)
            case ast.Assign([ast.Name("__all__")], ast.List(words) | ast.Tuple(words)) if package:
                yield from ([*package, *name] for name in map(_dotted, words) if name)
            case ast.Call(ast.Name(called) | ast.Attribute(attr=called)) if called in _IMPORTERS:
                yield _imported_by(node, own)


def _imported_by(call: ast.Call, module: list[str]) -> list[str]:
    """What `import_module(name, package)` imports, as far as the call spells it out."""
    arguments = dict(zip(("name", "package"), call.args, strict=False))
    arguments |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
    match arguments:
        case {"name": ast.Constant(str(name)), "package": anchor} if name.startswith("."):
            itself = module[:-1] if module[-1] == "__init__" else module
            known = {"__name__": itself, "__package__": module[:-1], "__spec__.parent": module[:-1]}
            package = known.get(ast.unparse(anchor), _dotted(anchor))
            up, parts = len(name) - len(name.lstrip(".")) - 1, name.lstrip(".")
            if up < len(package):
                return package[: len(package) - up] + _dotted(ast.Constant(parts))
        case {"name": word}:
            return _dotted(word)
    return []


def _dotted(node: ast.expr) -> list[str]:
    """The parts of a module's name, if the node spells one out."""
    parts = str(node.value).split(".") if isinstance(node, ast.Constant) else []
    return parts if all(map(str.isidentifier, parts)) else []


def _parse(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, RecursionError, MemoryError):
        return None
