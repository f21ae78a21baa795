"""Which of the shell's variables reach a bot: those that find its programs and libraries.

Any other could change how it plays, and no record would show that.
"""

import os
import re
from collections.abc import Iterable
from itertools import filterfalse

from riflemen.host import system

# One list serves every language, because a script or a --command may start any other.
_TOOLCHAINS = """
    PATH HOME TMPDIR LANG LC_ALL LC_CTYPE LOCALE_ARCHIVE WSL_INTEROP DEVELOPER_DIR
    LD_LIBRARY_PATH NIX_LD NIX_LD_LIBRARY_PATH DYLD_LIBRARY_PATH DYLD_FALLBACK_LIBRARY_PATH
    PYTHONHOME PYTHONPATH PYTHONUSERBASE PYTHONNOUSERSITE VIRTUAL_ENV CONDA_PREFIX
    JAVA_HOME CLASSPATH DOTNET_ROOT DOTNET_ROOT_X64 DOTNET_ROOT_ARM64 NODE_PATH GOROOT GOPATH
    GEM_HOME GEM_PATH RUBYLIB PERL5LIB LUA_PATH LUA_PATH_5_4 LUA_CPATH LUA_CPATH_5_4
    PHPRC PHP_INI_SCAN_DIR GNUSTEP_CONFIG_FILE
    XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME
    VOLTA_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME MISE_ENV
"""
_WINDOWS = """
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT TEMP TMP USERNAME USERPROFILE HOMEDRIVE HOMEPATH
    APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432
    PROCESSOR_ARCHITECTURE NUMBER_OF_PROCESSORS
"""
_PASSED = {*_TOOLCHAINS.split(), *([] if system.POSIX else _WINDOWS.split())}
# A version manager's shim reads such names as PYENV_VERSION, RBENV_ROOT and ASDF_DATA_DIR.
_MANAGERS = "PYENV RBENV NODENV PLENV PHPENV LUAENV GOENV JENV ASDF MISE"
_MANAGERS_ENDINGS = ("_VERSION", "_ROOT", "_DIR")


def toolchains_variables() -> dict[str, str]:
    return {name: os.environ[name] for name in filter(_is_passed, os.environ)}


def _is_passed(name: str) -> bool:
    owner = name.partition("_")[0]
    return name in _PASSED or (owner in _MANAGERS.split() and name.endswith(_MANAGERS_ENDINGS))


def withheld_among(texts: Iterable[str]) -> list[str]:
    """The shell's variables that the texts name, and that a bot does not get."""
    withheld = set(filterfalse(_is_passed, os.environ)) - {"_"}  # each shell sets that
    return sorted(
        {
            name
            for text in texts
            for name in withheld
            if name in text and re.search(rf"\b{re.escape(name)}\b", text)
        }
    )
