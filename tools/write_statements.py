"""Write the boards and numbers of every statement, as the rules now give them."""

from pathlib import Path

from riflemen.kit.edition import EDITIONS, MAX_STATEMENT_BYTES, load_edition
from riflemen.text import read_text
from riflemen.upload import figures, statement
from script import run_script

ROOT = Path(__file__).parent.parent


def write_statements(root: Path) -> None:
    for edition in map(load_edition, EDITIONS):
        folder = edition.folder(root)
        for language in statement.LANGUAGES:
            path = folder / "config" / statement.file_name(language)
            old = read_text(path, MAX_STATEMENT_BYTES)
            new = figures.redrawn(old, edition.audit.figures(language))
            if new != old:
                path.write_bytes(new.encode())
                print(f"Wrote {path.relative_to(root)}. Read its prose again.")


if __name__ == "__main__":
    run_script(lambda: write_statements(ROOT))
