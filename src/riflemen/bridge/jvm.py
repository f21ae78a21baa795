"""The Python end of the bridge: one JVM that takes jobs, and calls back through py4j."""

import contextlib
import json
import logging
import os
import secrets
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from py4j.java_gateway import CallbackServer, CallbackServerParameters, PythonProxyPool
from py4j.protocol import ENTRY_POINT_OBJECT_ID

from riflemen.bridge.maven import Build
from riflemen.errors import ToolError
from riflemen.host import children, system

JOB_SECONDS = 180
_MARK = b"riflemen:"
_FLAGS = (
    # Games are short, so a quick start beats fast code.
    "-XX:TieredStopAtLevel=1",
    # This gives the serial collector, but unlike naming it, yields to one in JAVA_TOOL_OPTIONS.
    "-XX:+NeverActAsServerClassMachine",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:-UsePerfData",
    "-Dguice_bytecode_gen_option=DISABLED",
    "-Dguice_include_stack_traces=OFF",
    "-Dorg.apache.commons.logging.Log=org.apache.commons.logging.impl.NoOpLog",
    # The toolkit writes its colour markers in the default charset, and reads them as UTF-8.
    "-Dfile.encoding=UTF-8",
)


class Jvm:
    def __init__(self, child: children.Child, pipes: system.AnyPipes, stdout: int) -> None:
        self._child, self._pipes, self._stdout = child, pipes, stdout
        self._unread = b""
        self._noise = b""

    def send(self, line: str) -> None:
        assert self._child.stdin
        # A dead JVM is reported by `ask`, with its last words.
        with contextlib.suppress(OSError):
            self._child.stdin.write(line.encode() + b"\n")
            self._child.stdin.flush()

    def ask(self, name: str, text: str = "", **more: object) -> Any:
        """Run one of the jobs in Jobs.java, and return its result."""
        self.send(json.dumps({"name": name, "text": text, **more}))
        deadline = time.monotonic() + JOB_SECONDS
        while b"\n" not in self._unread.partition(_MARK)[2]:
            if time.monotonic() > deadline:
                raise ToolError(f"the JVM gave no answer in {JOB_SECONDS} s{self._last_words()}")
            chunks = self._pipes.read(0.2)
            if not chunks and self._child.poll() is not None:
                ending = system.describe_exit(self._child.returncode)
                raise ToolError(f"the JVM {ending}{self._last_words()}")
            for pipe, data in chunks:
                if pipe == self._stdout:
                    self._unread += data
                else:
                    self._noise = (self._noise + data)[-2000:]
        line, _, self._unread = self._unread.partition(_MARK)[2].partition(b"\n")
        answer = json.loads(line)
        if "error" in answer:
            raise ToolError(f"the Java side failed: {answer['error']}")
        return answer["result"]

    def _last_words(self) -> str:
        words = (self._unread + self._noise).decode(errors="replace").strip()
        return f":\n{words}" if words else ""


@contextlib.contextmanager
def listen(entry_point: object) -> Iterator[tuple[int, str]]:
    """Serve `entry_point` on loopback to callers who know the token. Yields port and token."""
    logging.getLogger("py4j").addHandler(logging.NullHandler())
    token = secrets.token_hex(32)
    pool = PythonProxyPool()
    pool.put(entry_point, ENTRY_POINT_OBJECT_ID)
    parameters = CallbackServerParameters(
        address="127.0.0.1",
        port=0,
        auth_token=token,
        daemonize=True,
        daemonize_connections=True,
    )
    server = CallbackServer(pool, None, callback_server_parameters=parameters)
    server.start()
    server.server_socket.listen()  # py4j's thread does it too, but perhaps after the JVM dials
    port = server.get_listening_port()
    try:
        yield port, token
    finally:
        # py4j's thread sees the flag only when `accept` returns, so knock once.
        server.is_shutdown = True
        with contextlib.suppress(OSError):
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
        server.shutdown()


@contextlib.contextmanager
def start_jvm(build: Build, entry_point: object) -> Iterator[Jvm]:
    with contextlib.ExitStack() as stack:
        port, token = stack.enter_context(listen(entry_point))
        # The toolkit wipes a folder under java.io.tmpdir, and may write in the working directory.
        private = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="riflemen-")))
        (stdout, its_stdout), (stderr, its_stderr) = os.pipe(), os.pipe()
        pipes = system.Pipes(stdout, stderr)
        stack.callback(pipes.close)
        flags = [*_FLAGS, f"-Djava.io.tmpdir={private}", "-cp", build.classpath]
        try:
            child = children.start(
                [build.java, *flags, "riflemen.Bridge"],
                cwd=private,
                stdin=subprocess.PIPE,
                stdout=its_stdout,
                stderr=its_stderr,
            )
        finally:
            os.close(its_stdout)
            os.close(its_stderr)
        stack.callback(child.communicate)
        stack.callback(children.stop, child)
        jvm = Jvm(child, pipes, stdout)
        jvm.send(f"{port}\n{token}")  # on stdin, because anyone can read a command line
        yield jvm
