"""Which files of a download are whose, and what their student called them.

Moodle   mod/assign/classes/downloader.php writes NAME_ID_assignsubmission_PLUGIN, then either
         /PATH or _FILE. Older versions end the folder in _. The default group has no id.
Canvas   lib/content_zipper.rb writes NAME_[LATE_]ID_FILEID_FILE, or _text.html or _link.html after
         the id. Anonymous marking has no name, and anon_CODE for the id. A file that is sent again
         gets -1 to -7 or a UUID before its extension (Attachment.make_unique_filename).
GitHub   `gh classroom clone student-repos` writes ASSIGNMENT-submissions/ASSIGNMENT-LOGIN.
Plain    a folder, an archive or a file with each student's name.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from riflemen.judge.languages import language_of
from riflemen.judge.sources import MAX_CHARACTERS
from riflemen.workbench.ranking.archives import ARCHIVE, Entry, is_hidden, names_in_zip, start_of
from riflemen.workbench.ranking.main_file import has_usual_name

_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(_(?P<file>.*))?")
_CANVAS = re.compile(
    r"((?P<name>.*?)_)??((LATE|late)_)?(?P<id>anon_[^\W_]+|\d+)_"
    r"(?P<attachment>\d+_|(?=(text|link)\.html$))(?P<file>.+)"
)
_SENT_AGAIN = re.compile(r"-(\d|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)+$)")
_QUOTED_STEM = re.compile(rb"""["'/]([^"'/.\n]+)(?=["'.])""")
_TEACHERS_FILE = re.compile(r"(README|LICEN[CS]E)(\..*)?|.*\.(csv|xlsx?|ods)", re.I)
_MAX_NAME = 1000  # characters; no file system allows as many, and the patterns slow down with more


class Student(NamedTuple):
    name: str
    id: str | None = None


class Submission(NamedTuple):
    student: Student
    origin: str  # its folder or first file in the download
    entries: list[Entry]  # by the paths that the student gave them


def sort_by_student(entries: Sequence[Entry], name: str) -> tuple[list[Submission], list[str]]:
    """With the paths that are nobody's. `name` is that of the download itself."""
    tops, folder_name = _past_wrappers(entries, name)
    by_moodle = _named_by_moodle(tops)
    named = by_moodle or _named_by_canvas(tops)
    prefix = _assignment_prefix(tops, folder_name)
    submissions: dict[Student, Submission] = {}
    strays = []
    for top, own in tops.items():
        if top in named:
            student, file = named[top]
        elif _is_nobodys(top, tops, among_named=bool(named)):
            strays.append(own[0].origin)
            continue
        elif _is_folder(own):
            student, file = Student(top.removeprefix(prefix) or top), ""
        else:
            student, file = Student(_without_ending(top)), top
        origin = own[0].origin.replace("\\", "/").rstrip("/")
        origin = origin.rsplit("/", len(own[0].parts) - 1)[0]
        submission = submissions.setdefault(student, Submission(student, origin, []))
        start = (file,) if file else ()
        for entry in own:
            submission.entries.append(entry._replace(parts=start + entry.parts[1:] or (top,)))
    if named and not by_moodle:
        for submission in submissions.values():
            _undo_canvas_numbering(submission.entries)
    return sorted(submissions.values(), key=lambda s: s.student.name.casefold()), strays


Tops = dict[str, list[Entry]]  # all entries, by the first part of their paths


def _past_wrappers(entries: Sequence[Entry], folder_name: str) -> tuple[Tops, str]:
    """A folder that lies alone holds the class, unless it looks like one student's."""
    while True:
        tops: Tops = defaultdict(list)
        for entry in entries:
            if not is_hidden(entry.parts[0]) and len(entry.parts[0]) <= _MAX_NAME:
                tops[entry.parts[0]].append(entry)
        others = [top for top in tops if _is_folder(tops[top]) or not _TEACHERS_FILE.fullmatch(top)]
        if len(others) != 1 or _MOODLE.fullmatch(top := others[0]):
            return tops, folder_name
        inside = [e._replace(parts=e.parts[1:]) for e in tops[top] if len(e.parts) > 1]
        names = {entry.parts[0] for entry in inside}
        is_a_bot = ".git" in names or any(has_usual_name(Path(name)) for name in names)
        if not inside or is_a_bot or _leads_out(tops[top]):
            return tops, folder_name
        entries, folder_name = inside, top


def _is_nobodys(top: str, tops: Tops, *, among_named: bool) -> bool:
    """`among_named`: whether Moodle or Canvas named the others, so that the teacher added this."""
    own = tops[top]
    if _leads_out(own):
        return True
    if _is_folder(own) or language_of(Path(top)):
        return False
    if ARCHIVE.search(top):  # it may be the download, which was unpacked beside it
        return len(names_in_zip(own[0]) & tops.keys() - {top}) > max(1, len(tops) / 2)
    return among_named or bool(_TEACHERS_FILE.fullmatch(top))


def _is_folder(own: list[Entry]) -> bool:
    return any(entry.is_folder or len(entry.parts) > 1 for entry in own)


def _leads_out(own: list[Entry]) -> bool:
    """Its first folder is then no student's name."""
    return all(re.match(r"[/\\]|\.\.[/\\]|[A-Za-z]:", entry.origin) for entry in own)


def _without_ending(file: str) -> str:
    stem = ARCHIVE.sub("", file) if ARCHIVE.search(file) else Path(file).stem
    return re.sub(r" \(\d+\)$", "", stem) or file  # as a browser numbers a second download


def _named_by_moodle(tops: Tops) -> dict[str, tuple[Student, str]]:
    matches = filter(None, map(_MOODLE.fullmatch, tops))
    return {m.string: (Student(m["name"], m["id"]), m["file"] or "") for m in matches}


def _named_by_canvas(tops: Tops) -> dict[str, tuple[Student, str]]:
    matches = list(filter(None, map(_CANVAS.fullmatch, tops)))
    # Canvas gives each file a number of its own, which hw_1_2_ana.py and hw_1_2_bob.py lack.
    if 2 * len({(m["id"], m["attachment"]) for m in matches}) <= len(tops):
        return {}
    return {m.string: (Student(m["name"] or m["id"], m["id"]), m["file"]) for m in matches}


def _undo_canvas_numbering(entries: list[Entry]) -> None:
    """helper-1.py was helper.py, unless the student sent several of that name, or uses helper-1."""
    names = [_SENT_AGAIN.sub("", entry.parts[0], count=1) for entry in entries]
    counts = Counter(names)
    sources = (start_of(e, MAX_CHARACTERS) for e in entries if language_of(Path(e.parts[-1])))
    used = {stem for text in sources for stem in _QUOTED_STEM.findall(text)}
    for index, (entry, name) in enumerate(zip(entries, names, strict=True)):
        stem = entry.parts[0].partition(".")[0].encode(errors="replace")
        if counts[name] == 1 and stem not in used:
            entries[index] = entry._replace(parts=(name, *entry.parts[1:]))


def _assignment_prefix(tops: Tops, folder_name: str) -> str:
    """What GitHub Classroom puts before each login."""
    slug = folder_name.removesuffix("submissions")
    if slug.endswith("-") and any(top.startswith(slug) for top in tops):
        return slug
    clones = [top for top, own in tops.items() if any(e.parts[1:2] == (".git",) for e in own)]
    start = os.path.commonprefix(clones) if len(clones) > 1 else ""  # noqa: RUF071 (not paths)
    return start[: start.rfind("-") + 1]
