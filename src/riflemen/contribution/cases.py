"""Case files, in the toolkit's JSON or YAML."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from riflemen.arena.match import Case
from riflemen.errors import InputError
from riflemen.fields import load_json, lower_keys
from riflemen.game import parse_opening
from riflemen.game.referee import input_text
from riflemen.game.square import Squares
from riflemen.text import parse_file, shorten

MAX_BYTES = 65_536
ENGLISH, FRENCH = "2", "1"  # the toolkit's keys for titles
FILE_NAME = re.compile(r"test([0-9]{1,6})\.(json|ya?ml)", re.IGNORECASE)


class CaseFile(NamedTuple):
    """A flag is None, and a title is empty, when the file does not give it."""

    opening: Squares
    english: str = ""
    french: str = ""
    is_test: bool | None = None
    is_validator: bool | None = None

    def to_json(self) -> str:
        """The one form that the toolkit and the Java rules are sure to read."""
        fields = {
            "title": {ENGLISH: self.english, FRENCH: self.french},
            "testIn": input_text(self.opening).rstrip("\n"),
            "isTest": json.dumps(self.is_test),
            "isValidator": json.dumps(self.is_validator),
        }
        return json.dumps(fields, indent=2, ensure_ascii=False) + "\n"


def read_case(path: Path) -> CaseFile:
    is_yaml = path.suffix.lower() in (".yaml", ".yml")
    return parse_file(path, MAX_BYTES, lambda text: parse_case(text, is_yaml=is_yaml))


def parse_case(text: str, *, is_yaml: bool) -> CaseFile:
    fields = lower_keys(_load_yaml(text) if is_yaml else load_json(text))
    if "testin" not in fields:
        raise InputError('it has no "testIn"')
    title = fields.get("title") or {}
    titles = title if isinstance(title, dict) else {ENGLISH: title}
    english, french = (_text(titles.get(key), "a title") for key in (ENGLISH, FRENCH))
    return CaseFile(
        _opening(_text(fields["testin"], '"testIn"')),
        english,
        french,
        _flag(fields, "isTest"),
        _flag(fields, "isValidator"),
    )


def _load_yaml(text: str) -> object:
    import yaml  # slow to import, and the shipped cases are JSON

    try:
        # BaseLoader keeps every scalar as text, as the toolkit's typed fields do.
        return yaml.load(text.expandtabs(4), yaml.BaseLoader)
    except RecursionError:
        raise InputError("it is nested too deeply") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f", at line {mark.line + 1}" if mark else ""
        raise InputError(f"not valid YAML{where}: {getattr(error, 'problem', error)}") from None


def _text(value: object, what: str) -> str:
    if not isinstance(value, str | None):
        raise InputError(f"{what} must be text")
    return (value or "").strip().encode(errors="replace").decode()


def _opening(test_in: str) -> Squares:
    count = re.match(r"[0-9]+(?![^\s,])", test_in)
    opening = parse_opening(test_in[count.end() :] if count else test_in)
    if count and count[0].lstrip("0") != str(len(opening)).lstrip("0"):
        raise InputError(f'"testIn" announces {shorten(count[0])} riflemen, but has {len(opening)}')
    return opening


def _flag(fields: dict[str, object], name: str) -> bool | None:
    value = fields.get(name.lower())
    if value is None or isinstance(value, bool):
        return value
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in ("true", "yes", "false", "no"):
        raise InputError(f'"{name}" must be true or false')
    return word in ("true", "yes")


def case_paths(root: Path) -> dict[int, Path]:
    """The case files of the game in `root`, by number."""
    paths: dict[int, Path] = {}
    for path in sorted((root / "config").glob("*")):
        if found := FILE_NAME.fullmatch(path.name):
            first = paths.setdefault(int(found[1]), path)
            if first != path:
                raise InputError(f"{path}: {first.name} is case {int(found[1])} too")
    if not paths:
        raise InputError(f"{root / 'config'}: there is no case, such as test1.json")
    return dict(sorted(paths.items()))


def as_case(path: Path, file: CaseFile) -> Case:
    return Case(" ".join([path.stem, *file.english.split()]), file.opening)


def shipped_cases(root: Path) -> list[Case]:
    return [as_case(path, read_case(path)) for path in case_paths(root).values()]


def named_case(name: str, root: Path) -> Case:
    """The case with this number, or the one in this file."""
    path = Path(name)
    if re.fullmatch(r"[0-9]{1,9}", name):
        paths = case_paths(root)
        if int(name) not in paths:
            raise InputError(f"there is no case {name}; they go from {min(paths)} to {max(paths)}")
        path = paths[int(name)]
    elif not path.exists() and (root / "config" / path.name).is_file():
        path = root / "config" / path.name if path.parent.name in ("", "config") else path
    return as_case(path, read_case(path))
