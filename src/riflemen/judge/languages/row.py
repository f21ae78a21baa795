"""What a row of the table says about a language."""

from collections.abc import Mapping
from typing import NamedTuple


class Language(NamedTuple):
    """Commands are split at spaces. `Backquotes` stand for a command's output, and these for:

    {tool}, {runner}  the first and the last of `programs`
    {folder}          the build folder, where `compile` runs
    {source}          the copy in that folder
    {name}, {stem}    what errors should call the user's file, with and without its extension
    {renames}         `rename` for each of the bot's files
    {path}            where the user's file is
    """

    name: str
    extensions: tuple[str, ...]
    site: str  # the version on CodinGame
    programs: str  # all are needed; a|b is whichever is found first
    install: str
    compile: str = ""
    run: str = "{folder}/bot.exe"
    version: str = "--version"  # makes the tool print its version
    copy: str = "{stem}"  # the copy's name, less the extension
    prelude: str = ""  # put before the copy's text; its last line sets the file's name and line
    support: str = ""  # files of support/ that the build folder needs
    environment: str = ""  # NAME=VALUE words, for POSIX only
    reads: str = ""  # patterns of what its programs need outside /usr, for the sandbox to show
    debug: str = ""  # added to `compile` for a debugger
    links: Mapping[str, str] = {}  # added to `compile` if the text matches; not all systems have it
    names_itself: str = ""  # text that does not match has one build under all names
    # A script that matches may read what lies beside it, so the user's own file is run...
    asks_its_folder: str = ""
    trips_on: str = ""  # ...unless that has one of these characters
    jars: str = ""  # a JVM language's own library, as a pattern in its lib folder
    main: str = ""  # the class that the site is reported to start
    stub: str = ""  # its name in the site's stub generator, if that differs
    by_shebang: bool = True  # an executable file that can start itself is left to do so
    joiner: str = ""  # the module of judge/sources that finds a bot's other files and joins them
    rename: str = ""  # makes the compiler call the file {copy} by the user's {name}
    recipe: str = "recipe.Recipe"  # a module and class of this package, for what no field can say

    @property
    def extension(self) -> str:
        return self.extensions[0]

    @property
    def is_script(self) -> bool:
        """Whether an interpreter needs nothing but the one file."""
        return not (self.compile or self.support)
