"""A filter that denies the system calls whose memory would count against no process or folder.

They are memfd_create, memfd_secret, and System V's shmget, msgget and semget, or its older ipc.
Each fails as on a kernel that lacks it, so a runtime falls back on /dev/shm, which has a cap.
"""

import errno
import struct

_GENERIC = (279, 447, 194, 186, 190)
_DENIED = {  # by the AUDIT_ARCH of linux/audit.h
    0xC000003E: (319, 447, 29, 68, 64),  # x86-64
    0x40000003: (356, 447, 395, 399, 393, 117),  # x86
    0x40000028: (385, 447, 307, 303, 299),  # ARM
    0xC00000B7: _GENERIC,  # ARM64
    0xC00000F3: _GENERIC,  # RISC-V
}
_X32 = 0x40000000  # a bit that gives x86-64's calls second numbers
# From linux/filter.h and linux/seccomp.h:
_LOAD, _AND, _IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_NUMBER, _ARCHITECTURE = 0, 4
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000 | errno.ENOSYS


def _step(operation: int, value: int, else_skip: int = 0) -> bytes:
    return struct.pack("HBBI", operation, 0, else_skip, value)


def _program() -> bytes:
    steps = [_step(_LOAD, _ARCHITECTURE)]
    for architecture, calls in _DENIED.items():
        its = [_step(_LOAD, _NUMBER), _step(_AND, _X32 - 1)]
        for call in calls:
            its += [_step(_IF_EQUAL, call, else_skip=1), _step(_RETURN, _FAIL)]
        its.append(_step(_RETURN, _ALLOW))
        steps += [_step(_IF_EQUAL, architecture, else_skip=len(its)), *its]
    return b"".join([*steps, _step(_RETURN, _ALLOW)])


FILTER = _program()
