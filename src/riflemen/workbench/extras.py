"""The libraries that the default install leaves out."""

from importlib.util import find_spec

from riflemen.errors import ToolError

_LIBRARIES = {"tune": ("optuna", "Optuna"), "cluster": ("distributed", "Dask")}


def require_extra(extra: str, purpose: str) -> None:
    module, name = _LIBRARIES[extra]
    if find_spec(module) is None:
        raise ToolError(f'{purpose} needs {name}: pip install "eight-riflemen[{extra}]"')
