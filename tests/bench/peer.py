"""Count a ready-made exact-cover problem with another library.

miniexact|xcover FILE.json [SECONDS]: with SECONDS, miniexact stops at one solution or after them.
"""

import json
import signal
import sys

library, path, *seconds = sys.argv[1:]
if seconds:
    signal.alarm(int(*seconds))  # it ends the process, also inside the library
with open(path, encoding="utf-8") as file:  # noqa: PTH123 (importing pathlib would cost the peer)
    items, options = json.load(file)

if library == "xcover":
    from xcover import covers

    print(sum(1 for _ in covers(options, primary=list(range(items)))))
else:
    from miniexact import miniexacts_x

    solver = miniexacts_x()
    numbers = [solver.primary(str(item)) for item in range(items)]
    for option in options:
        solver.add([numbers[item] for item in option])
    count = 0
    while solver.solve() == 10:  # as in SAT solvers, 10 means one more solution
        count += 1
        if seconds:
            break
    print(count)
