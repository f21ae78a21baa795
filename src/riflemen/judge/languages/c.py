"""C and C++ bots: each source file beside a header is compiled apart, as `make` would."""

from riflemen.judge.languages.recipe import Recipe
from riflemen.judge.sources import c as includes


class C(Recipe):
    def copy_of(self, name: str) -> bytes:
        return includes.copy(self.source.files, name, self.copies).encode()

    def compile(self, **places: object) -> str | None:
        return super().compile(units=self._units())

    def _units(self) -> list[str]:
        """Only the compiler knows which headers an #if lets in, so it lists them."""
        beside = includes.units(self.source.files)
        unused = {self.copies[header]: self.copies[unit] for header, unit in beside.items()}
        dialect = [word for word in self.language.compile.split() if word.startswith("-std=")]
        units = [self.copy]
        for unit in units:  # which grows meanwhile
            if unused:
                _, listing = self.run_compiler([self.tool, *dialect, "-MM", "-MG", unit])
                found = [unused.pop(word) for word in listing.split() if word in unused]
                units += [new for new in dict.fromkeys(found) if new not in units]
        return units[1:]
