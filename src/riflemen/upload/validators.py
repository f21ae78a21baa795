"""Secret validators. The project's own are public, so a player could prepare answers to them."""

import os
from pathlib import Path
from secrets import token_hex

from riflemen.errors import InputError
from riflemen.home import find_home
from riflemen.host.outputs import claim
from riflemen.host.user_data import data_folder, update_private
from riflemen.kit.case_files import SECRET
from riflemen.kit.edition import AnyEdition
from riflemen.text import read_text

_MAX_SECRET_BYTES = 10_000


def kept_secret(game: AnyEdition) -> tuple[str, Path]:
    """This user's secret for the edition, and its file. The first call draws it."""
    path = data_folder() / f"{game.name}-secret.txt"
    if not (os.path.isfile(path) and path.stat().st_size):  # noqa: PTH113 (it never raises)
        update_private(path.name, lambda kept: kept or f"{token_hex(16)}\n".encode())
    if not (secret := read_text(path, _MAX_SECRET_BYTES).strip()):
        raise InputError(f"{path} is blank: put your secret back, or delete it to get a new one")
    return secret, path


def write_validators(game: AnyEdition, secret: str, *, force: bool) -> list[str]:
    """Into the checkout, where every command uses them. Returns what to tell the user."""
    home = find_home()
    if home.is_bundle:
        raise InputError(
            f"--validators writes into a clone of the project, and this is {home}. "
            f"`riflemen export -e {game.name} --secret TEXT` needs no clone."
        )
    folder = game.folder(home.root) / SECRET
    made = game.audit.secret_validators(secret)
    files = {folder / f"test{n}.json": file.to_json().encode() for n, file in made.items()}
    folder.mkdir(0o700, exist_ok=True)
    earlier = {path: path.read_bytes() for path in files if path.exists()}
    changed = [path for path in files if earlier.get(path) != files[path]]
    for output in [claim(path, ["generate", game.name], force) for path in changed]:
        output.write(files[output.path])
    said = [f"Wrote {len(files)} validators to {folder}."]
    if not changed:
        said.append("They are the same as those that were there.")
    elif earlier:
        said.append(f"They replace the {len(earlier)} that were there.")
    return [
        *said,
        "play, check and export now use them in place of the public validators.",
        "The secret is not stored: keep it, to make the same ones again.",
    ]
