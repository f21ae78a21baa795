"""A program that runs a Python bot under pdb: INPUT BOT. It needs only the standard library."""

import os
import pdb
import sys
import traceback
from pathlib import Path
from types import ModuleType


def main(text: Path, bot: Path) -> int:
    keyboard = os.fdopen(os.dup(0))
    os.dup2(os.open(text, os.O_RDONLY), 0)
    debugger = pdb.Pdb(stdin=keyboard, stdout=sys.stdout)

    def stop_here(*_: object, **__: object) -> None:
        debugger.set_trace(sys._getframe(1))

    pdb.set_trace = stop_here  # breakpoint() calls it, and a new pdb would read the bot's input
    sys.argv, sys.path[0] = [str(bot)], str(bot.parent)
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(bot)
    try:
        debugger.run(compile(bot.read_bytes(), bot, "exec"), vars(module))
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != str(bot):
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        if frames:
            debugger.reset()
            debugger.interaction(None, frames)
        return 1
    return 0


if __name__ == "__main__":
    raise SystemExit(main(Path(sys.argv[1]), Path(sys.argv[2])))
