"""Python: the modules beside the main file that it imports, and one file that holds them all.

Each module stays a module in that file, so two may define the same name.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from riflemen.judge.sources.files import Files, Gathering

LOADER = Path(__file__).with_name("loader.py")


def gather(gathering: Gathering) -> None:
    """The main file's `pulls` lists every module, by its path from the folder that Python asks."""
    main = gathering.main
    real = main.resolve() if main.is_symlink() else main
    modules = gathering.files[main.name].pulls
    modules[real.name] = main.name
    if not _names_a_neighbour(gathering, real.parent):
        return
    from riflemen.judge.sources.python_imports import imports  # a bot of one file need not wait

    waiting = [real.name]
    while waiting:
        module = waiting.pop()
        text = gathering.files[modules[module]].text
        for parts in imports(text, module):
            for path, name in _follow(gathering, real.parent, parts):
                if path not in modules:
                    modules[path] = name
                    waiting.append(path)


def join(files: Files, *places: str) -> str:
    """`places` are the last arguments of the loader's `run`."""
    loader = LOADER.read_text("utf-8")
    main = next(iter(files))
    modules = files[main].pulls or {main: main}
    entries = [f"{path!a}: {_literal(files[name].text)},\n" for path, name in modules.items()]
    arguments = ", ".join(["{\n" + "\n".join(entries) + "}", *map(ascii, places)])
    return f"{re.sub(r'  # noqa.*', '', loader)}\n\nrun({arguments})\n"


def _names_a_neighbour(gathering: Gathering, root: Path) -> bool:
    """A quick look at the words near each "import" of the main file, even in a comment."""
    lines = gathering.files[gathering.main.name].text.replace("\\\n", " ").split("\n")
    near = [line for n, line in enumerate(lines) if "import" in line or "import" in lines[n - 1]]
    paths = [root / word for word in dict.fromkeys(re.findall(r"\w+", " ".join(near)))]
    if any(os.path.lexists(f"{path}{end}") for path in paths for end in ("", ".py")):
        return True
    gathering.wanted += [path.with_suffix(".py") for path in paths]
    return False


def _literal(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    return f"'''\\\n{escaped.removesuffix(chr(10))}\n'''"


def _follow(gathering: Gathering, root: Path, parts: list[str]) -> Iterator[tuple[str, str]]:
    """The path and the name of each file that importing this dotted name runs."""
    for depth in range(1, len(parts) + 1):
        stem = "/".join(parts[:depth])
        for path in (f"{stem}/__init__.py", f"{stem}.py"):
            if name := gathering.find([root / path]):
                yield path, name
                if path == f"{stem}.py":
                    return
                break
        else:  # a folder without __init__.py is a package too, unless Python has one of its name
            if stem in sys.stdlib_module_names:
                return
