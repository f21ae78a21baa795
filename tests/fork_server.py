"""Starts `riflemen` by forking a process that has already imported the slow libraries.

The tests run it some thousands of times. Each run is still a process of its own, with its own
folder, environment and pipes, and imports the package itself afresh.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

LIBRARIES = "argparse filelock hashlib jinja2 numpy sqlite3 tempfile tomllib yaml"
SLOWER = {"tune": "optuna", "--cluster": "distributed"}  # imported once a command has that word
PATIENCE = 600  # seconds
_mine = threading.local()


def run(arguments, cwd, env):
    """Like subprocess.run, with no stdin and both outputs captured."""
    if not hasattr(_mine, "line"):
        _mine.line, theirs = socket.socketpair()
        with theirs:
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            _mine.server = subprocess.Popen([sys.executable, "-P", __file__], stdin=theirs, **pipes)
        atexit.register(_stop, _mine.line, _mine.server)
    (out, its_out), (err, its_err) = os.pipe(), os.pipe()
    request = json.dumps([arguments, str(cwd), env]).encode()
    socket.send_fds(_mine.line, [len(request).to_bytes(8)], [its_out, its_err])
    _mine.line.sendall(request)
    os.close(its_out)
    os.close(its_err)
    with ThreadPoolExecutor(2) as readers:
        stdout, stderr = readers.map(_read_all, (out, err))
    return subprocess.CompletedProcess(arguments, int(_mine.line.recv(16)), stdout, stderr)


def _stop(line, server):
    line.close()
    with server:  # closes its pipes, and waits
        server.kill()


def _read_all(pipe):
    with os.fdopen(pipe, encoding="utf-8") as file:
        return file.read()


def _next_request():
    """Returns only in a child. The server ends when the tests do."""
    line = socket.socket(fileno=0)
    while True:
        size, pipes, *_ = socket.recv_fds(line, 8, 2)
        if not size:
            sys.exit()
        arguments, cwd, env = json.loads(line.recv(int.from_bytes(size), socket.MSG_WAITALL))
        for word in SLOWER.keys() & arguments:
            importlib.import_module(SLOWER[word])
        gc.freeze()  # or each child would copy the pages that its collector touches
        if not (child := os.fork()):
            line.detach()
            return arguments, cwd, env, pipes
        for pipe in pipes:
            os.close(pipe)
        line.sendall(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


if __name__ == "__main__":
    for name in LIBRARIES.split():
        importlib.import_module(name)
    sys.argv[1:], folder, variables, outputs = _next_request()
    for number, descriptor in enumerate([os.open(os.devnull, os.O_RDONLY), *outputs]):
        os.dup2(descriptor, number)
        os.close(descriptor)
    signal.alarm(PATIENCE)  # a command that never ends fails its test, and the others go on
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    sys.modules["tempfile"].tempdir = None
    try:
        runpy.run_module("riflemen", run_name="__main__", alter_sys=True)
    except SystemExit as ending:
        # A normal exit would spend longer on unloading the libraries than the command took.
        atexit._run_exitfuncs()
        os._exit(ending.code or 0)
