"""Starting, asking and ending a JVM, which takes the jobs of java/Bridge.java."""

import contextlib
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any

from riflemen.bridge.maven import Build
from riflemen.errors import ToolError
from riflemen.host import children, system

JOB_SECONDS = 180
MAX_PRINTED_BYTES = 32_000_000  # during one job
_MARK = b"riflemen:"
_FLAGS = (
    # Games are short, so a quick start beats fast code.
    "-XX:TieredStopAtLevel=1",
    # This gives the serial collector, but unlike naming it, yields to one in JAVA_TOOL_OPTIONS.
    "-XX:+NeverActAsServerClassMachine",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:-UsePerfData",
    "-Xms32m",
    "-Xmx1g",
    "-Dguice_bytecode_gen_option=DISABLED",
    "-Dguice_include_stack_traces=OFF",
    "-Dorg.apache.commons.logging.LogFactory=org.apache.commons.logging.impl.LogFactoryImpl",
    "-Dorg.apache.commons.logging.Log=org.apache.commons.logging.impl.NoOpLog",
    # The toolkit writes its colour markers in the default charset, and reads them as UTF-8.
    "-Dfile.encoding=UTF-8",
    "-Djava.awt.headless=true",
)


class JvmFailed(ToolError):
    """The JVM can take no more jobs. `cause` completes "The JVM ..."."""

    def __init__(self, cause: str, printed: bytes) -> None:
        self.cause, self.last_words = cause, printed.decode(errors="replace").strip()
        super().__init__(f"the JVM {cause}" + (self.last_words and f":\n{self.last_words}"))


class Jvm:
    def __init__(self, child: children.Child, pipes: system.AnyPipes, stdout: int) -> None:
        self._child, self._pipes, self._stdout = child, pipes, stdout

    def ask(
        self,
        name: str,
        text: str = "",
        *,
        seconds: float = JOB_SECONDS,
        meanwhile: Callable[[], None] = lambda: None,
        **more: object,
    ) -> Any:
        """Run one of the jobs in Jobs.java or EditionJobs.java, and return its result.

        `meanwhile` is called now and then, and may raise to end the wait.
        """
        assert self._child.stdin
        with contextlib.suppress(OSError):  # a dead JVM is reported with its last words
            self._child.stdin.write(
                f"{json.dumps({'name': name, 'text': text, **more})}\n".encode()
            )
            self._child.stdin.flush()
        answer = json.loads(self._read_answer(seconds, meanwhile))
        if "error" in answer:
            raise ToolError(f"the Java side failed: {answer['error']}")
        return answer["result"]

    def _read_answer(self, seconds: float, meanwhile: Callable[[], None]) -> bytes:
        deadline = time.monotonic() + seconds
        answer, noise, printed = bytearray(), b"", 0
        while True:
            chunks = self._pipes.read(0.2)
            for pipe, data in chunks:
                printed += len(data)
                if pipe == self._stdout and answer:
                    answer += data
                else:
                    before, mark, after = (noise + data).partition(_MARK)
                    if mark and pipe == self._stdout:
                        answer += mark + after
                    noise = before[-2000:]
                if pipe == self._stdout and b"\n" in answer[-len(data) :]:
                    return bytes(answer[len(_MARK) : answer.index(b"\n")])
            meanwhile()
            if printed > MAX_PRINTED_BYTES:
                raise JvmFailed(f"printed more than {MAX_PRINTED_BYTES // 10**6} MB", noise)
            if time.monotonic() > deadline:
                raise JvmFailed(f"gave no answer in {seconds:g} s", noise)
            if not chunks and self._child.poll() is not None:
                raise JvmFailed(system.describe_exit(self._child.returncode), noise)


@contextlib.contextmanager
def start_jvm(build: Build, main_class: str = "Bridge") -> Iterator[Jvm]:
    with contextlib.ExitStack() as stack:
        # The toolkit wipes a folder under java.io.tmpdir, and may write in the working directory.
        private = stack.enter_context(tempfile.TemporaryDirectory(prefix="riflemen-"))
        (stdout, its_stdout), (stderr, its_stderr) = os.pipe(), os.pipe()
        pipes = system.Pipes(stdout, stderr)
        stack.callback(pipes.close)
        flags = [*_FLAGS, f"-Djava.io.tmpdir={private}", "-cp", build.classpath]
        try:
            child = children.start(
                [build.java, *flags, f"riflemen.{main_class}"],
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
        yield Jvm(child, pipes, stdout)
