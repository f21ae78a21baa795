"""Which of the shell's variables reach a bot: those that find its programs and libraries.

Any other could change how it plays, and no record would show that.
"""

import os
import re
from collections.abc import Iterable

from riflemen.host import system

# One list serves every language, because a script or a --command may start any other.
_EVERYWHERE = """
    PATH HOME TMPDIR LANG LC_(ALL|CTYPE) XDG_(CACHE|CONFIG|DATA|STATE)_HOME WSL_INTEROP
    (LD|NIX_LD|DYLD|DYLD_FALLBACK)_LIBRARY_PATH NIX_LD LOCALE_ARCHIVE DEVELOPER_DIR
    PYTHON(HOME|PATH|USERBASE|NOUSERSITE) VIRTUAL_ENV CONDA_PREFIX
    JAVA_HOME CLASSPATH DOTNET_ROOT(_X64|_ARM64)? NODE_PATH GO(ROOT|PATH) GNUSTEP_CONFIG_FILE
    GEM_(HOME|PATH) RUBYLIB PERL5LIB LUA_C?PATH(_5_4)? PHPRC PHP_INI_SCAN_DIR
"""
_VERSION_MANAGERS = r"""
    (PY|RB|NOD|PL|PHP|LUA|GO|J)ENV_(ROOT|VERSION) (ASDF|MISE)_(\w+_)?(DIR|VERSION) MISE_ENV
    (VOLTA|RUSTUP|CARGO)_HOME RUSTUP_TOOLCHAIN
"""
_WINDOWS = r"""
    SYSTEM(ROOT|DRIVE) WINDIR COMSPEC PATHEXT TEMP TMP USER(NAME|PROFILE) HOME(DRIVE|PATH)
    (LOCAL)?APPDATA PROGRAM(DATA|FILES|FILES\(X86\)|W6432) PROCESSOR_ARCHITECTURE
    NUMBER_OF_PROCESSORS
"""
_PASSED = "|".join(f"{_EVERYWHERE} {_VERSION_MANAGERS} {'' if system.POSIX else _WINDOWS}".split())


def toolchains_variables() -> dict[str, str]:
    return {name: os.environ[name] for name in filter(re.compile(_PASSED).fullmatch, os.environ)}


def withheld_among(texts: Iterable[str]) -> list[str]:
    """The shell's variables that the texts name, and that a bot does not get."""
    withheld = os.environ.keys() - toolchains_variables().keys() - {"_"}  # each shell sets that
    return sorted(
        {
            name
            for text in texts
            for name in withheld
            if name in text and re.search(rf"\b{re.escape(name)}\b", text)
        }
    )
