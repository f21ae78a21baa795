"""Writing the values of --set into a bot of one file, since the site sets no variables.

The file sets each variable itself, before any of the bot's code can read it. It leaves one that is
set already, so the written file can still be played and tuned with other values.
"""

import ast
import re
import warnings
from collections.abc import Mapping

from riflemen.errors import InputError
from riflemen.judge.languages import Language
from riflemen.judge.sources import c_text, rust_text
from riflemen.judge.sources.files import Edit, edited

_REMARK = "Values written in by the --set of riflemen submit."
_COOKIE = r"\A((?:[ \t]*(?:#.*)?\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+"


def with_values(text: str, language: Language, values: Mapping[str, str]) -> str:
    if language.joiner == "c":
        return _in_c(text, values, is_plain_c=language.name == "C")
    return {"python": _in_python, "rust": _in_rust}[language.joiner](text, values)


def _in_python(text: str, values: Mapping[str, str]) -> str:
    """After the docstring and the imports from __future__, which must come first."""
    text = re.sub(_COOKIE, r"\1utf-8", text)  # as it will be saved
    calls = [f'__import__("os").environ.setdefault({n!a}, {v!a})' for n, v in values.items()]
    lines = text.split("\n")
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except (SyntaxError, RecursionError, MemoryError):
        module = ast.Module([], [])  # it will say so when it is run
    first = module.body[: ast.get_docstring(module) is not None]
    first += [s for s in module.body if isinstance(s, ast.ImportFrom) and s.module == "__future__"]
    rest = module.body[len(first) :]
    if first and rest and rest[0].lineno == first[-1].end_lineno:  # after a semicolon
        row, column = rest[0].lineno - 1, rest[0].col_offset
        line = lines[row].encode()
        lines[row] = "; ".join(
            [line[:column].decode().rstrip("; "), *calls, line[column:].decode()]
        )
    else:
        comments = next((n for n, line in enumerate(lines[:2]) if line.strip()[:1] not in "#"), 2)
        row = first[-1].end_lineno or 0 if first else comments
        lines[row:row] = [f"# {_REMARK}", *calls]
    return "\n".join(lines)


def _in_c(text: str, values: Mapping[str, str], *, is_plain_c: bool) -> str:
    """On top, where no macro of the bot holds yet. It includes nothing that a macro may set up."""
    linkage, promise = ("", "") if is_plain_c else ('extern "C" ', " noexcept")
    number = text.count(_REMARK)  # it may have been written before
    calls = [
        f'    if (!getenv("{name}")) putenv((char *){c_text.literal(f"{name}={value}")});\n'
        for name, value in values.items()
    ]
    return (
        f"// {_REMARK} This runs before every initialiser.\n"
        f"{linkage}char *getenv(const char *){promise};\n"
        f"{linkage}int putenv(char *){promise};\n"
        f"__attribute__((constructor(101))) static void set_values_{number}(void) {{\n"
        f"{''.join(calls)}}}\n{text}"
    )


def _in_rust(text: str, values: Mapping[str, str]) -> str:
    """At the start of `main`, before which Rust runs nothing."""
    if not (starts := rust_text.starts_of_main(text)):
        raise InputError(
            "--set writes its values at the start of `fn main`, and the bot's main file has none. "
            "Give it one that calls the other."
        )
    calls = "".join(
        f'\n    #[allow(unsafe_code)]\n    if ::std::env::var_os("{name}").is_none() '
        f'{{ unsafe {{ ::std::env::set_var("{name}", {_rust_literal(value)}) }} }}'
        for name, value in values.items()
    )
    code = rust_text.code(text)
    edits = [Edit(*f.span(), "deny") for f in re.finditer(r"\bforbid(?=\([^)]*unsafe_code)", code)]
    for start in starts:
        attributes = re.compile(r"(\s*#!\[[^\]]*\])*").match(code, start)  # they must come first
        assert attributes
        edits.append(Edit(attributes.end(), attributes.end(), f"\n    // {_REMARK}{calls}\n"))
    return edited(text, edits)


def _rust_literal(value: str) -> str:
    return '"' + re.sub(r'["\\]|[^ -~]', lambda found: f"\\u{{{ord(found[0]):x}}}", value) + '"'
