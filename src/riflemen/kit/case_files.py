"""Case files, in the toolkit's JSON or YAML."""

import json
import os
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from riflemen.errors import InputError
from riflemen.fields import last_of_each, load_json, lower_keys
from riflemen.kit.results import AnyCase, Case
from riflemen.number_lists import is_number_list, numbers_text, parse_numbers
from riflemen.text import counted, parse_file, shorten

ENGLISH, FRENCH = "2", "1"  # the toolkit's keys for titles
_KEYS = ("title", "testIn", "isTest", "isValidator")
SECRET = "secret"  # beside config/: validators that replace the public ones, and that git ignores
FILE_NAME = re.compile(r"test([0-9]{1,6})\.(json|ya?ml)", re.IGNORECASE)
# The blanks that indent a line, follow a key or end a line. A tab elsewhere is part of a value.
_LAYOUT = re.compile(r"^[ \t]++|(?<=:)[ \t]++|(?<![ \t])[ \t]++(?=$|#)", re.MULTILINE)


class HasCaseFiles(Protocol):
    max_case_bytes: int

    def mended_json(self, text: str) -> str | None:
        """Valid JSON for text that is not, if the game takes such a file."""

    def folder(self, root: Path) -> Path:
        """The one that holds its config/."""

    def parse(self, test_in: str) -> Any: ...

    def input_text(self, setup: Any) -> str: ...


class CaseFile(NamedTuple):
    """A flag is None, and a title is empty, when the file does not give it."""

    test_in: str
    english: str = ""
    french: str = ""
    is_test: bool | None = None
    is_validator: bool | None = None

    def to_json(self) -> str:
        """The one form that the toolkit and the Java rules are sure to read."""
        titles = {ENGLISH: self.english, FRENCH: self.french}
        fields = {
            "title": {language: title for language, title in titles.items() if title},
            "testIn": self.test_in.rstrip("\n"),
            "isTest": json.dumps(bool(self.is_test)),
            "isValidator": json.dumps(bool(self.is_validator)),
        }
        return json.dumps(fields, indent=2, ensure_ascii=False) + "\n"


def read_case(path: Path, game: HasCaseFiles) -> CaseFile:
    """Under a name that is not JSON's or YAML's, the file may also be a bot's bare input."""
    is_yaml = path.suffix.lower() in (".yaml", ".yml")

    def parse(text: str) -> CaseFile:
        if is_yaml or path.suffix.lower() == ".json" or text.lstrip()[:1] in "{[":
            return parse_case(text, game, is_yaml=is_yaml)
        return CaseFile(game.input_text(game.parse(text)))

    return parse_file(path, game.max_case_bytes, parse)


def parse_case(text: str, game: HasCaseFiles, *, is_yaml: bool) -> CaseFile:
    """The case, with a "testIn" that is valid, and written as a bot is sent it."""
    if not text.strip():
        raise InputError("the file is empty")
    fields = lower_keys(_load_yaml(text) if is_yaml else _load_json(text, game), _KEYS)
    if fields.get("testin") is None:
        raise InputError(
            'its "testIn" has no value' if "testin" in fields else 'it has no "testIn"'
        )
    title = fields.get("title") or {}
    titles = lower_keys(title, (ENGLISH, FRENCH)) if isinstance(title, dict) else {ENGLISH: title}
    english, french = (_text(titles.get(key), "a title").strip() for key in (ENGLISH, FRENCH))
    return CaseFile(
        game.input_text(game.parse(_text(fields["testin"], '"testIn"'))),
        english,
        french,
        _flag(fields, "isTest"),
        _flag(fields, "isValidator"),
    )


def _load_json(text: str, game: HasCaseFiles) -> object:
    try:
        return load_json(text)
    except InputError:
        if mended := game.mended_json(text):
            return load_json(mended)
        raise


def _load_yaml(text: str) -> object:
    import yaml  # slow to import, and the shipped cases are JSON

    @cache  # an alias is its node again, and must not be built again
    def build(node: yaml.Node | None) -> object:
        """Every scalar stays text, as in the toolkit's typed fields. A bare key has None."""
        if isinstance(node, yaml.MappingNode):
            return last_of_each((_text(build(k), "a key").strip(), build(v)) for k, v in node.value)
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.value or node.style else None
        return node and list(map(build, node.value))

    try:
        try:
            return build(yaml.compose(text, yaml.BaseLoader))
        except yaml.YAMLError:
            spaced = _LAYOUT.sub(lambda blanks: blanks[0].expandtabs(4), text)
            return build(yaml.compose(spaced, yaml.BaseLoader))
    except InputError:
        raise
    except RecursionError:
        raise InputError("it is nested too deeply") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f", at line {mark.line + 1}" if mark else ""
        cause = getattr(error, "problem", error)
        raise InputError(f"not valid YAML{where}: {cause}{_odd_blank(text)}") from None


def _odd_blank(text: str) -> str:
    """It looks like a space, and the parser names only what it leads to."""
    for blank, name in (("\t", "a tab"), ("\xa0", "a no-break space")):
        if blank in text:
            line = text.count("\n", 0, text.index(blank)) + 1
            return f". Line {line} has {name}; YAML is laid out with plain spaces"
    return ""


def _text(value: object, what: str) -> str:
    if not isinstance(value, str | None):
        raise InputError(f"{what} must be text")
    return (value or "").encode(errors="replace").decode()


def _flag(fields: dict[str, object], name: str) -> bool | None:
    value = fields.get(name.lower())
    if value is None or isinstance(value, bool):
        return value
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in ("true", "yes", "false", "no"):
        raise InputError(f'"{name}" must be true or false')
    return word in ("true", "yes")


def case_paths(folder: Path, *, with_secret: bool = True) -> dict[int, Path]:
    """The case files of the edition in `folder`, by number."""
    paths = _numbered(folder / "config")
    if not paths:
        raise InputError(f"{folder / 'config'}: there is no case, such as test1.json")
    secret = _numbered(folder / SECRET) if with_secret else {}
    return dict(sorted((paths | secret).items()))


def secret_notice(folder: Path) -> str:
    """What to tell the user when secret validators stand in for public ones; else empty."""
    count = len(_numbered(folder / SECRET))
    return f"Using {counted(count, 'secret validator')} from {folder / SECRET}" if count else ""


def _numbered(folder: Path) -> dict[int, Path]:
    paths: dict[int, Path] = {}
    for path in sorted(folder.glob("*")):
        if found := FILE_NAME.fullmatch(path.name):
            first = paths.setdefault(int(found[1]), path)
            if first != path:
                raise InputError(f"{path}: {first.name} is case {int(found[1])} too")
    return paths


def as_case(path: Path, file: CaseFile, game: HasCaseFiles, asked_as: str) -> AnyCase:
    title = [] if file.english.lower() == path.stem.lower() else file.english.split()
    name = " ".join([path.stem, *title])
    kind = "validator" if file.is_validator else "test" if file.is_test else ""
    return Case(name, game.parse(file.test_in), ("--test", asked_as), kind)


def shipped_cases(root: Path, game: HasCaseFiles) -> list[AnyCase]:
    paths = case_paths(game.folder(root)).items()
    return [as_case(path, read_case(path, game), game, str(n)) for n, path in paths]


def named_cases(name: str, root: Path, game: HasCaseFiles) -> list[AnyCase]:
    """The shipped cases with these numbers, or the case in this file."""
    path, folder = Path(name), game.folder(root)
    if is_number_list(name) and (name.isdigit() or not os.path.exists(name)):  # noqa: PTH110
        paths = case_paths(folder)
        numbers = [n for n in parse_numbers(name, "case") if n in paths]
        for span in (parse_numbers(part, "case") for part in name.split(",")):
            if span[-1] > max(paths) or paths.keys().isdisjoint(span):  # a range may have gaps
                known = shorten(numbers_text(paths), 200)
                raise InputError(f"there is no case {span[-1]}; the cases are {known}")
        return [as_case(paths[n], read_case(paths[n], game), game, str(n)) for n in numbers]
    if not path.exists() and (folder / "config" / path.name).is_file():
        path = folder / "config" / path.name if path.parent.name in ("", "config") else path
    return [as_case(path, read_case(path, game), game, name)]
