"""The parts of the check that read the cases, config.ini and the stub."""

from collections.abc import Hashable, Iterator
from pathlib import Path

from riflemen.bridge.jvm import Jvm
from riflemen.bridge.maven import Build
from riflemen.bridge.project import read_settings
from riflemen.errors import InputError, ToolError
from riflemen.upload.edition_upload import EditionUpload
from riflemen.upload.findings import Finding, has_fault, remark
from riflemen.upload.parity import judged
from riflemen.upload.stub import generate_stubs
from riflemen.upload.upload import Upload


def check_cases(upload: EditionUpload) -> Iterator[Finding]:
    audit = upload.game.audit
    seen: dict[Hashable, Path] = {}
    for number, (path, file, case) in upload.cases.items():
        is_test = number % 2 == 1
        partner = number + 1 if is_test else number - 1
        if (file.is_test, file.is_validator) != (is_test, not is_test):
            role = "an odd case is a test" if is_test else "an even case is a validator"
            test, validator = ("true", "false") if is_test else ("false", "true")
            yield Finding(f'{path}: {role}, so "isTest" is {test} and "isValidator" {validator}')
        if partner not in upload.cases:
            yield Finding(f"{path}: its pair, case {partner}, is missing")
        elif is_test and (other := audit.mismatch(case.setup, upload.cases[partner][2].setup)):
            yield remark(f"{path}: its validator has {other}; a pair should be of one kind")
        if is_test and number > 1 and not upload.cases.keys() & {number - 1, number - 2}:
            yield remark(f"{path}: the numbers before it skip a pair")
        for language, title in (("English", file.english), ("French", file.french)):
            if not title:
                yield Finding(f"{path}: it has no {language} title")
        identity = audit.identity(case.setup)
        first = seen.setdefault(identity, path)
        if identity is not None and first != path:
            yield Finding(f"{path}: it repeats the {upload.game.setup_noun} of {first.name}")


def check_secrecy(upload: EditionUpload) -> Iterator[Finding]:
    if (public := upload.public_validators) and (advice := upload.game.audit.secrecy):
        count = f"{len(public)} of the" if upload.holds_secrets else "the"
        yield upload.remark("config", f"{count} validators are public, {advice}")


def check_with_toolkit(upload: EditionUpload, jvm: Jvm) -> Iterator[Finding]:
    name, game = "config/config.ini", upload.game
    # Cases, statements and the stub are known to be there, which leaves config.ini.
    yield from toolkit_faults(upload, name, jvm)
    settings = read_settings(upload.files[name].decode())
    scores = game.twin.metadata(judged(game, game.parse(game.example), []))
    for key, value in game.settings.items():
        if settings.get(key, "").lower() != value.lower():
            yield upload.fault(name, f"it needs the line {key}={value}, and no later {key}")
        elif key == "criteria" and settings[key] not in scores:
            sent = " or ".join(scores)
            yield upload.fault(name, f"criteria is {settings[key]}, but the referee sends {sent}")
    if b"py4j" in upload.files["pom.xml"]:
        yield upload.fault("pom.xml", "it names py4j, which CodinGame's servers have no use for")


def toolkit_faults(upload: Upload, blamed: str, jvm: Jvm) -> Iterator[Finding]:
    with upload.unpacked("config/") as folder:
        for message in dict.fromkeys(jvm.ask("check-config", str(folder))):
            # The only one of its messages for a solo game that does not stop its own export.
            say = upload.remark if message.endswith("Missing stub.txt file.") else upload.fault
            yield say(blamed, f"the toolkit says: {message}")


def check_stub(upload: EditionUpload, build: Build) -> Iterator[Finding]:
    name = "config/stub.txt"
    yield from (found := stub_faults(upload, name, build.runner_jar))
    cause = upload.game.audit.stub_fault(upload.files[name].decode())
    if cause and not has_fault(found):
        yield upload.fault(name, cause)


def stub_faults(upload: Upload, name: str, runner_jar: Path) -> list[Finding]:
    try:
        generate_stubs(upload.files[name].decode(), runner_jar)
    except InputError as error:
        return [upload.fault(name, f"the toolkit's generator refuses it: {error}")]
    except ToolError as error:
        return [upload.remark(name, f"could not be parsed, because {error}")]
    return []
