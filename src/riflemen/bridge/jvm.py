"""Starting, asking and ending a JVM, which takes the jobs of java/Bridge.java."""

import contextlib
import json
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any

from riflemen.bridge.maven import Build
from riflemen.errors import ToolError
from riflemen.host import children, system

JOB_SECONDS = 180
MAX_PRINTED_BYTES = 32_000_000  # during one job
_ANSWER = re.compile(rb"riflemen:(.*)\n")  # a JVM may print other things on its stdout too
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
    """`cause` completes "The JVM ..."."""

    def __init__(self, cause: str, printed: bytes = b"") -> None:
        self.cause, self.last_words = cause, printed.decode(errors="replace").strip()
        super().__init__(f"the JVM {cause}" + (self.last_words and f":\n{self.last_words}"))


class Jvm:
    def __init__(self, child: children.Child, pipes: system.AnyPipes, stdout: int) -> None:
        self._child, self._pipes, self._stdout = child, pipes, stdout
        self.is_reusable = True  # false during a job, and after one that failed

    def ask(
        self,
        name: str,
        text: str = "",
        *,
        seconds: float = JOB_SECONDS,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> Any:
        """Run one of the jobs in Jobs.java or EditionJobs.java, and return its result.

        `meanwhile` is called now and then, and may raise to end the wait.
        """
        assert self._child.stdin
        self.is_reusable = False
        with contextlib.suppress(OSError):  # a dead JVM is reported with its last words
            self._child.stdin.write(f"{json.dumps({'name': name, 'text': text})}\n".encode())
            self._child.stdin.flush()
        answer = json.loads(self._read_answer(seconds, meanwhile))
        if "error" in answer:
            raise JvmFailed(f"failed: {answer['error']}")
        self.is_reusable = True
        return answer["result"]

    def _read_answer(self, seconds: float, meanwhile: Callable[[], None]) -> bytes:
        deadline = time.monotonic() + seconds
        stdout, last_words, printed = bytearray(), b"", 0
        while True:
            status = self._child.poll()  # first, or it could answer and end after the read
            chunks = self._pipes.read(0.2)
            for pipe, data in chunks:
                last_words, printed = (last_words + data)[-2000:], printed + len(data)
                if pipe == self._stdout:
                    stdout += data
                    if b"\n" in data:
                        if answer := _ANSWER.search(stdout):
                            return answer[1]
                        del stdout[: stdout.rindex(b"\n")]
            meanwhile()
            if printed > MAX_PRINTED_BYTES:
                raise JvmFailed(f"printed more than {MAX_PRINTED_BYTES // 10**6} MB", last_words)
            if time.monotonic() > deadline:
                raise JvmFailed(f"gave no answer in {seconds:g} s", last_words)
            if status is not None and not chunks:
                raise JvmFailed(system.describe_exit(status), last_words)


@contextlib.contextmanager
def start_jvm(build: Build, main_class: str = "Bridge") -> Iterator[Jvm]:
    with contextlib.ExitStack() as stack:
        # The toolkit wipes a folder under java.io.tmpdir, and may write in the working directory.
        private = stack.enter_context(tempfile.TemporaryDirectory(prefix="riflemen-"))
        flags = [*_FLAGS, f"-Djava.io.tmpdir={private}", "-cp", build.classpath]
        command = [build.java, *flags, f"riflemen.{main_class}"]
        child, pipes, stdout = children.start_piped(command, cwd=private)
        stack.callback(pipes.close)
        stack.callback(child.communicate)
        stack.callback(children.stop, child)
        yield Jvm(child, pipes, stdout)
