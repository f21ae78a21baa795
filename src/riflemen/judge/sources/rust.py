"""Rust: the files that `mod` and the `include` macros name, and one file that holds them all."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.judge.sources import cargo, rust_text
from riflemen.judge.sources.files import MAX_JOINED, Edit, Files, Gathering, edited

_STRING = r'r?\#*"(?P<%s>[^"]*)"\#*'
_TOKEN = re.compile(
    rf"""(?P<attribute>\#\s*\[\s*path\s*=\s*{_STRING % "path"}\s*\])
    |(?:\bpub\s*(?:\([^()]*\)\s*)?)?\bmod\s+(?:r\#)?(?P<module>\w+)\s*(?P<end>[;{{])
    |(?:\b(?:std|core)::)?\b(?P<macro>include(?:_str|_bytes)?)!\s*\(\s*{_STRING % "file"}[\s,]*\)
    |[{{}}]""",
    re.X,
)


class _Reference(NamedTuple):
    token: re.Match[str]
    attribute: re.Match[str] | None  # a module's #[path]
    path: str  # what that attribute or the macro says
    inside: list[tuple[str, str]]  # the name and the path of each inline module around it

    @property
    def key(self) -> str:
        return str(self.token.start())


def gather(gathering: Gathering) -> None:
    def follow(name: str, children: Path, outer: list[str]) -> None:
        """`children` is the folder of this file's modules."""
        file, folder = gathering.files[name], gathering.paths[name].parent
        for reference in _references(file.text):
            paths, macro = _candidates(reference, folder, children), reference.token["macro"]
            found = gathering.find(paths, is_text=macro in (None, "include"))
            if found is None:
                continue
            file.pulls[reference.key] = found
            if macro not in (None, "include"):
                continue
            if found in (ring := [*outer, name]):
                raise InputError(
                    f"{gathering.place(name, reference.token.start())}: these files include each "
                    f"other without end: {' -> '.join([*ring[ring.index(found) :], found])}"
                )
            if found in followed:
                continue
            followed.add(found)
            path = gathering.paths[found]
            owns_its_folder = reference.path or path.name == "mod.rs"
            follow(found, path.parent if owns_its_folder else path.with_suffix(""), ring)

    followed: set[str] = set()
    follow(gathering.main.name, gathering.main.parent, [])
    if library := cargo.find_library(gathering):
        follow(library, gathering.paths[library].parent, [])
        cargo.check_crates(gathering)


def copy(files: Files, name: str, copies: Mapping[str, str]) -> str:
    """The file's text, which pulls in the `copies` of the others. Every line stays in its place."""
    edits = cargo.edits(files, name)
    for reference, found in _pulled(files, name):
        token, literal = reference.token, f'r#"{copies[found]}"#'
        if token["macro"]:
            lines = "\n" * token[0].count("\n")
            edits.append(Edit(*token.span(), f"{token['macro']}!({literal}{lines})"))
        else:
            edits.append(Edit(token.start(), token.start(), f"#[path = {literal}] "))
            edits += _without_attribute(reference)
    text, library = edited(files[name].text, edits), cargo.library_of(files)
    if library and name == next(iter(files)):
        module = f'#[path = r#"{copies[library.file]}"#] mod {library.name};'
        return cargo.as_one_crate(re.sub(rust_text.SHEBANG, "", text), module)
    return text


def join(files: Files) -> str:
    texts: dict[str, str] = {}

    def paste(name: str) -> str:
        if name not in texts:
            text = files[name].text
            edits = [edit for pulled in _pulled(files, name) for edit in replace(text, *pulled)]
            text = edited(text, [*edits, *cargo.edits(files, name)])
            texts[name] = re.sub(rust_text.SHEBANG, "", text).rstrip() + "\n"
            if len(texts[name]) > MAX_JOINED:
                raise InputError(f"{name} is too large once its modules are pasted into it")
        return texts[name]

    def replace(text: str, reference: _Reference, found: str) -> list[Edit]:
        token, data = reference.token, files[found].data
        if token["module"]:
            body = f" {{ // {found!a}\n{paste(found)}}}"
            return [Edit(*token.span("end"), body), *_without_attribute(reference)]
        if token["macro"] == "include_bytes":
            return [Edit(*token.span(), "b" + _literal(data.decode("latin-1"), "[^ -~]"))]
        if token["macro"] == "include_str":
            return [Edit(*token.span(), _literal(data.decode(errors="replace"), "\r"))]
        code = rust_text.code(text)
        after = re.match(r"\s*;", code[token.end() :])
        if after and code[: token.start()].rstrip()[-1:] in ";{}]":  # it stands for items
            return [Edit(token.start(), token.end() + after.end(), f"\n{paste(found)}")]
        return [Edit(*token.span(), f"(\n{paste(found)})")]

    main = paste(next(iter(files)))
    if library := cargo.library_of(files):
        module = f"mod {library.name} {{ // {library.file!a}\n{paste(library.file)}}}"
        return cargo.as_one_crate(main, module)
    return main


def _literal(text: str, unfit: str) -> str:
    escaped = re.sub(rf'["\\]|{unfit}', lambda character: f"\\x{ord(character[0]):02x}", text)
    return f'"{escaped}"'


def _without_attribute(reference: _Reference) -> list[Edit]:
    found = reference.attribute
    return [Edit(*found.span(), "\n" * found[0].count("\n"))] if found else []


def _pulled(files: Files, name: str) -> list[tuple[_Reference, str]]:
    text, pulls = files[name][1:]
    return [(found, pulls[found.key]) for found in _references(text) if found.key in pulls]


def _candidates(reference: _Reference, folder: Path, children: Path) -> list[Path]:
    """By the Rust Reference's rules, in "Modules". `folder` is that of the file that asks."""
    if reference.token["macro"]:
        return [folder / reference.path]
    for module, path in reference.inside:
        folder = children = folder / path if path else children / module
    if reference.path:
        return [folder / reference.path]
    module = reference.token["module"]
    return [children / f"{module}.rs", children / module / "mod.rs"]


def _references(text: str) -> Iterator[_Reference]:
    if not re.search(r"\bmod\b|\binclude", text):  # as in most bots, which need not wait for more
        return
    blocks: list[tuple[str, str] | None] = []
    attribute = None
    for token in _TOKEN.finditer(rust_text.code(text)):
        if token["attribute"]:
            attribute = token
            continue
        path = text[slice(*attribute.span("path"))] if attribute else ""
        if token["macro"]:
            yield _Reference(token, None, text[slice(*token.span("file"))], [])
        elif token["end"] == ";":
            yield _Reference(token, attribute, path, [block for block in blocks if block])
        elif token[0] == "}":
            blocks = blocks[:-1]
        else:
            blocks.append((token["module"], path) if token["module"] else None)
        attribute = None
