# Joined by riflemen. The bot's own files are at the end; this part imports them from there.
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:  # the bot may have a types.py of its own
    from types import CodeType, TracebackType


def run(files: "dict[str, str]", folder: str = "", shown: str = "") -> None:
    """The first file is the main one. They seem to lie in `folder`, and errors say `shown`."""
    sys.path[0] = folder = folder or os.path.dirname(os.path.abspath(__file__))  # noqa: PTH100, PTH120

    def inside(base: str, file: str) -> str:
        return os.path.join(base, *file.split("/"))  # noqa: PTH118

    def code(file: str) -> "CodeType":
        return compile(files[file], inside(shown, file), "exec")

    class Loader(SourceFileLoader):
        def get_code(self, fullname: str) -> "CodeType":
            return code(os.path.relpath(self.path, folder).replace(os.sep, "/"))

    class Finder:
        def find_spec(self, name: str, *_: object, **__: object) -> "ModuleSpec | None":
            stem = name.replace(".", "/")
            file = next((f for f in (stem + "/__init__.py", stem + ".py") if f in files), "")
            if not (file or any(f.startswith(stem + "/") for f in files)):
                return None
            spec = ModuleSpec(name, None)
            if file:
                spec.origin, spec.has_location = inside(folder, file), True
                spec.loader = Loader(name, spec.origin)
            if file != stem + ".py":
                spec.submodule_search_locations = [inside(folder, stem)]
            return spec

    def report(kind: type, error: BaseException, trace: "TracebackType | None") -> None:
        import linecache
        import traceback

        for file, text in files.items():
            linecache.cache[inside(shown, file)] = 0, None, text.splitlines(True), file
        story = traceback.TracebackException(kind, error, trace)
        story.stack[:] = [f for f in story.stack if f.filename != run.__code__.co_filename]
        story.stack[:] = [f for f in story.stack if not f.filename.startswith("<frozen import")]
        sys.stderr.writelines(story.format())

    sys.excepthook = report
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Finder())
    main = sys.modules["__main__"] = type(sys)("__main__")
    first = next(iter(files))
    main.__file__ = sys.argv[0] = inside(folder, first)
    exec(code(first), vars(main))
