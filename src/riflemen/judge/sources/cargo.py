"""A Cargo package's library and its program, which the site must get as one crate.

Each becomes a module of that crate, and their paths are changed to match. No line moves.
"""

import re
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.judge.sources import rust_text
from riflemen.judge.sources.files import Edit, Files, Gathering, shown

_PROGRAM = "program_"  # the module that the main file becomes
_LIBRARY = "library "  # and its name: a key of the main file's `pulls`
_EXPORTED = r"#\s*\[\s*macro_export\b[^;{]*?\bmacro_rules\s*!\s*(\w+)"
_MACRO_USE = r"#\s*\[\s*macro_use\b[^;]*\bextern\s+crate\s+"
_ROOT = r"\bcrate(?=\s*::)|(?<=\buse )crate\b"


class Library(NamedTuple):
    name: str
    file: str


def find_library(gathering: Gathering) -> str | None:
    """Reads the root file of the package's library, if the program names that library."""
    main = gathering.main
    folders = [folder.name for folder in main.resolve().parents][:3]
    if "src" not in folders:
        return None
    package = main.parent.joinpath(*[".."] * (folders.index("src") + 1))
    known = len(gathering.files)
    if not (manifest := gathering.find([package / "Cargo.toml"])):
        return None
    text = gathering.files[manifest].text
    if len(gathering.files) > known:
        gathering.forget(manifest)
    name, path = _library_in(text, shown(main, manifest))
    texts = (rust_text.code(file.text) for file in gathering.files.values())
    code = "\n".join(texts)
    is_named = name.isidentifier() and re.search(_mentions(name), code)
    if not is_named or re.search(rf"\bmod\s+{name}\b", code):  # a module hides a crate
        return None
    found = gathering.find([package / path])
    if found:
        gathering.files[main.name].pulls[_LIBRARY + name] = found
    return found


def _library_in(manifest: str, place: str) -> tuple[str, Path]:
    import tomllib  # slow to import

    try:
        tables = tomllib.loads(manifest)
        library = {"path": "src/lib.rs", **tables.get("lib", {})}
        name = library.get("name", tables.get("package", {}).get("name", ""))
        return name.replace("-", "_"), Path(library["path"])
    except (tomllib.TOMLDecodeError, TypeError, AttributeError) as error:
        raise InputError(f"{place} is not a manifest that Cargo can read: {error}") from None


def library_of(files: Files) -> Library | None:
    pulls = next(iter(files.values())).pulls
    keys = (key for key in pulls if key.startswith(_LIBRARY))
    return next((Library(key.removeprefix(_LIBRARY), pulls[key]) for key in keys), None)


def check_crates(gathering: Gathering) -> None:
    """A file has one text, so its `crate::` cannot stand for both."""
    files, library = gathering.files, library_of(gathering.files)
    assert library
    for name in _crate(files, gathering.main.name):
        found = re.search(_ROOT, rust_text.code(files[name].text))
        if found and name in _crate(files, library.file):
            raise InputError(
                f"{gathering.place(name, found.start())}: this is a module of both the program "
                f"and its library. Leave it to the library, and reach it through {library.name}::"
            )


def edits(files: Files, name: str) -> list[Edit]:
    if not (library := library_of(files)):
        return []
    is_in_library = name in _crate(files, library.file)
    module, root = (library.name, library.file) if is_in_library else (_PROGRAM, next(iter(files)))
    text = files[name].text
    code = rust_text.code(text)
    changes = [Edit(*found.span(), f"crate::{module}") for found in re.finditer(_ROOT, code)]
    if is_in_library:  # whose private names must not hide those that the program uses
        private = re.finditer(r"\bpub\s*\(\s*(crate)\s*\)", code)
        changes += [Edit(*found.span(1), f"in crate::{module}") for found in private]
    else:
        for found in re.finditer(_mentions(library.name), code):
            lines = "\n" * found[0].count("\n")
            use = "use " if found["extern"] else ""
            changes.append(Edit(*found.span(), f"{use}crate::{library.name}{lines}"))
        # `#[macro_use] extern crate` lets each of the program's files call the library's macros.
        if re.search(_MACRO_USE + library.name, rust_text.code(files[root].text)):
            for macro in _exported_macros(files, library.file):
                calls = re.finditer(rf"(?<![\w:]){macro}(?=!)", code)
                changes += [Edit(*call.span(), f"crate::{macro}") for call in calls]
    if name == root:  # an exported macro lies at the root of the one crate
        uses = (f"\npub use crate::{macro};" for macro in _exported_macros(files, root))
        changes.append(Edit(len(text), len(text), "".join(uses)))
    return changes


def _exported_macros(files: Files, root: str) -> list[str]:
    codes = (rust_text.code(files[member].text) for member in _crate(files, root))
    return sorted({macro for code in codes for macro in re.findall(_EXPORTED, code)})


def as_one_crate(program: str, library_module: str) -> str:
    """Lines count from the program's first, so the library comes last."""
    result = "-> impl ::std::process::Termination"
    return (
        f"mod {_PROGRAM} {{ {program}\npub fn main_() {result} {{ main() }}\n}}\n"
        f"{library_module}\nfn main() {result} {{ {_PROGRAM}::main_() }}\n"
    )


def _mentions(library: str) -> str:
    """Where a path begins with the library's name."""
    first = rf"(?<![\w$.])(?<!::)(?:::)?{library}\b"
    return rf"(?P<extern>\bextern\s+crate\s+{library}\b)|{first}(?=\s*::)|(?<=\buse ){first}"


def _crate(files: Files, root: str) -> list[str]:
    members = [root]
    for name in members:  # which grows meanwhile
        pulled = (other for key, other in files[name].pulls.items() if not key.startswith(_LIBRARY))
        members += [other for other in dict.fromkeys(pulled) if other not in members]
    return members
