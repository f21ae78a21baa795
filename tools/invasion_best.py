"""Search for better answers to Invasion's tests, with long runs of the annealing bot.

An answer replaces the one in editions/invasion/best/ only if it scores more. Needs g++.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from riflemen.host.files import replace_file
from riflemen.invasion import Field, Outcome, Verdict, judge
from riflemen.invasion.best import answer_paths, best_known, fingerprint
from riflemen.invasion.pairs import TESTS, public_fields

FOLDER = Path(__file__).parent.parent / "editions/invasion"
ANNEALER = FOLDER / "bots/annealing.cpp"


def tests() -> dict[int, Field]:
    return {number: field for number, field in public_fields().items() if number in TESTS}


def compile_bot(source: Path, folder: Path) -> Path:
    """As the site does, with no optimisation."""
    program = folder / f"{source.stem}.exe"
    subprocess.run(["g++", "-std=gnu++20", "-O0", "-o", program, source], check=True)
    return program


def play(command: list[str | Path], field: Field, **settings: int) -> Outcome:
    """One game with no time limit. `settings` go into the bot's environment."""
    env = {**os.environ, **{name: str(value) for name, value in settings.items()}}
    line = subprocess.check_output(command, input=field.text, text=True, env=env)
    outcome = judge(field, line.rstrip("\n"))
    if outcome.verdict != Verdict.ACCEPTED:
        raise SystemExit(f"{command[-1]} lost: {outcome.message}")
    return outcome


def keep(folder: Path, number: int, field: Field, outcome: Outcome) -> bool:
    """Store the answer if it is the best so far, in place of any other for this test."""
    if outcome.score <= (best_known(folder, field) or 0):
        return False
    path = folder / f"best/test{number}-{fingerprint(field)}.txt"
    path.parent.mkdir(exist_ok=True)
    replace_file(path, (";".join(map(str, outcome.orders)) + "\n").encode())
    for old in {*answer_paths(folder, field), *path.parent.glob(f"test{number}-*.txt")} - {path}:
        old.unlink()
    return True


def main() -> None:
    fields = tests()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", type=int, nargs="+", choices=fields, default=list(fields))
    parser.add_argument("--seconds", type=int, default=60, help="for each test (default: 60)")
    parser.add_argument("--seed", type=int, default=1, help="another one gives another search")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bot = compile_bot(ANNEALER, Path(scratch))
        for number in options.test:
            field = fields[number]
            known = best_known(FOLDER, field) or 0
            outcome = play([bot], field, TIME_MS=1000 * options.seconds, SEED=options.seed)
            note = "kept" if keep(FOLDER, number, field, outcome) else "no better"
            print(f"test{number:<3} had {known:9,}, found {outcome.score:9,}: {note}", flush=True)


if __name__ == "__main__":
    main()
