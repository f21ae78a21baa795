"""Windows' job objects, which do there what process groups and the watchdog do elsewhere.

A job holds a process and all that it starts. They are killed when its handle is closed, by us or
by the end of this process.
"""

import contextlib
import ctypes
import struct
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

assert sys.platform == "win32"

_SUSPENDED = 0x4
_EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
_LIMITS_LAYOUT = "qqINNINII0q6Q4N"  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION; the flags come third

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = ctypes.c_void_p
_jobs: dict[int, ctypes.c_void_p] = {}


def start(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    # It starts suspended, so that it has no child before it is in the job.
    flags = _SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
    child = subprocess.Popen(command, creationflags=flags, **options)
    process = ctypes.c_void_p(int(child._handle))
    job = _jobs[child.pid] = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
    limits = struct.pack(_LIMITS_LAYOUT, 0, 0, _KILL_ON_CLOSE, *[0] * 16)
    if not (
        _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        and _kernel.AssignProcessToJobObject(job, process)
    ):
        error = ctypes.WinError(ctypes.get_last_error())
        child.kill()
        raise error
    ctypes.WinDLL("ntdll").NtResumeProcess(process)
    return child


def kill(child: subprocess.Popen[bytes]) -> None:
    if job := _jobs.pop(child.pid, None):
        _kernel.TerminateJobObject(job, 1)
        _kernel.CloseHandle(job)


def watch() -> None:
    """Jobs need no watchdog."""


left_running = contextlib.nullcontext
