"""Write Invasion's public cases to editions/invasion/config/, from riflemen.invasion.pairs."""

import argparse
from pathlib import Path

from riflemen.invasion.pairs import case_files, public_fields
from script import run_script

CONFIG = Path(__file__).parent.parent / "editions/invasion/config"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    files = case_files(public_fields())
    for number, file in files.items():
        (CONFIG / f"test{number}.json").write_bytes(file.to_json().encode())
    print(f"Wrote {len(files)} cases to {CONFIG}.")


if __name__ == "__main__":
    run_script(main)
