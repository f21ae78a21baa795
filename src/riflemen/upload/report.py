"""The check and the export, as they are told in a terminal."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from riflemen.host import children
from riflemen.host.outputs import Output
from riflemen.host.terminal import GREEN, RED, YELLOW, paint
from riflemen.text import counted, printable, printable_lines, warn
from riflemen.upload.findings import Part
from riflemen.upload.upload import Upload


def print_check(upload: Upload, parts: Iterable[Part]) -> bool:
    """Whether it found no fault."""
    print(*map(printable, [f"Checking {upload.origin}", *upload.notices]), sep="\n", flush=True)
    faults = 0
    for part, findings in parts:
        found = sum(finding.is_fault for finding in findings)
        word, style = ("FAULT", RED) if found else ("note", YELLOW) if findings else ("ok", GREEN)
        print(f"  {paint(f'{word:<6}', style)}{part}", flush=True)
        for finding in findings:
            for line in printable_lines(finding.text.replace(f"{upload.root}{os.sep}", "")):
                print(f"          {line}")
        faults += found
    print(paint(f"{counted(faults, 'fault')} to mend.", RED) if faults else "No fault found.")
    return not faults


def write_zip(upload: Upload, output: Output) -> None:
    data, path = upload.zipped(), output.path
    output.write(data, private=upload.holds_secrets)
    print(printable(f"Wrote {path}: {len(upload.files)} files, {len(data) / 1000:,.0f} kB."))
    if upload.holds_secrets:
        print("It holds your secret validators: give it to CodinGame, and do not publish it.")
        if _git_would_track(path):
            warn(f"git would track {path}. Move it out of the repository, or add it to .gitignore")


def _git_would_track(path: Path) -> bool:
    git, path = shutil.which("git"), path.resolve()
    if not git:
        return False
    listing = ["--literal-pathspecs", "ls-files", "--cached", "--others", "--exclude-standard"]
    is_in_repository, listed = children.run([git, *listing, "--", path.name], path.parent, 60)
    return is_in_repository and bool(listed)
