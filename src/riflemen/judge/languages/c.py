"""C and C++ bots: built as the one file that the site takes, unless that changes their meaning."""

from riflemen.judge.languages.recipe import Recipe
from riflemen.judge.sources import c as includes

_CLASH = "clash.txt"
_NOT_COMPARED = "not-compared"
_NOT_FOUND = (
    "The judge compiles a source file only if the bot includes a header of the same name. "
    "It looks beside that header, and for a header in include/ also in src/."
)


class C(Recipe):
    def copy_of(self, name: str) -> bytes:
        return includes.copy(self.source.files, name, self.copies).encode()

    def compile(self, **places: object) -> str | None:
        units = self._units()
        # The debugger steps more plainly through files that no other file's #pragma optimises.
        if len(self.source.files) > 1 and not self.request.debug:
            if not (clash := self._compile_joined(units)):
                return None
            (self.folder / _CLASH).write_text(clash, "utf-8", "replace")
        errors = super().compile(units=[self.copies[unit] for unit in units[1:]])
        if errors and "undefined reference" in errors and len(self.source.files) > 1:
            return f"{errors.rstrip()}\n{_NOT_FOUND}"
        return errors

    def start(self, **places: object) -> list[str]:
        if (self.folder / _CLASH).exists():
            clash = (self.folder / _CLASH).read_text("utf-8", "replace")
            self.source = self.source._replace(clash=self.with_users_paths(clash))
            self.warn("has files that cannot be joined. `submit` will refuse it, and say why.")
        elif (self.folder / _NOT_COMPARED).exists():
            self.warn(
                "is played as the one file that the site takes. Only gcc for x86-64 Linux can "
                "check that joining leaves its meaning unchanged."
            )
        return super().start(**places)

    def _compile_joined(self, units: list[str]) -> str:
        """What keeps the files from being joined, if anything does."""
        from riflemen.judge.clashes import Check  # a bot that is built already need not wait
        from riflemen.judge.clashes.wording import Wording

        files = self.source.files
        if len(units) > 1:  # else the join only pastes the headers, as the compiler itself would
            check = Check(files, units, self.copies, self.folder, self._run)
            if not check.understands_compiler():
                (self.folder / _NOT_COMPARED).touch()
            elif clash := check.clash():
                return clash
        joined = self.folder / f"joined{self.language.extension}"
        joined.write_bytes(self.source.joined)
        errors = super().compile(source=joined.name, units=[])
        return "" if errors is None else Wording(files, units).of_errors(errors)

    def _units(self) -> list[str]:
        """Only the compiler knows which headers an #if lets in, so it lists them."""
        files = self.source.files
        unused = {self.copies[header]: unit for header, unit in includes.sources(files).items()}
        units = [self.source.path.name]
        for unit in units:  # which grows meanwhile
            if unused:
                _, listing = self._run(["-MM", "-MG", self.copies[unit]])
                found = [unused.pop(word) for word in listing.split() if word in unused]
                units += [new for new in dict.fromkeys(found) if new not in units]
        return [unit for unit in includes.joined_units(files) if unit in units]

    def _run(self, arguments: list[str]) -> tuple[bool, str]:
        dialect = [word for word in self.language.compile.split() if word.startswith("-std=")]
        return self.run_compiler([self.tool, *dialect, *arguments])
