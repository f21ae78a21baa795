"""Check the game before an upload: its cases, statements, stub, viewer, Java and sample bots.

It needs JDK 17 and Maven, and Node.js for the stub and the viewer's scripts."""

import os
from argparse import ArgumentParser, Namespace

from riflemen.cli import flags
from riflemen.cli.games import chosen_edition
from riflemen.home import find_home
from riflemen.host.terminal import GREEN, RED, YELLOW, note, paint
from riflemen.kit.case_files import secret_notice
from riflemen.kit.edition import AnyEdition
from riflemen.text import counted, printable, printable_lines
from riflemen.upload.check import check
from riflemen.upload.upload import Upload

EXAMPLES = """
  riflemen check
  riflemen check -e invasion"""


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, flags.EDITION)


def run(options: Namespace) -> int:
    return 0 if checked_upload(chosen_edition(options.game)) else 1


def checked_upload(game: AnyEdition) -> Upload | None:
    """Print the check. Returns the upload if it has no fault."""
    home = find_home()
    print(printable(f"Checking {home}"), flush=True)
    if notice := secret_notice(game.folder(home.root)):
        print(printable(notice), flush=True)
    upload = Upload(home.root, game)
    faults = 0
    for part, findings in check(upload, note):
        found = sum(finding.is_fault for finding in findings)
        word, style = ("FAULT", RED) if found else ("note", YELLOW) if findings else ("ok", GREEN)
        print(f"  {paint(f'{word:<6}', style)}{part}", flush=True)
        for finding in findings:
            for line in printable_lines(finding.text.replace(f"{home.root}{os.sep}", "")):
                print(f"          {line}")
        faults += found
    print(paint(f"{counted(faults, 'fault')} to mend.", RED) if faults else "No fault found.")
    return None if faults else upload
