import os
import select
from types import SimpleNamespace

import pytest

from riflemen.host.system import PolledPipes


@pytest.mark.posix
def test_a_terminal_that_poll_does_not_support_is_read_only_when_it_has_data(monkeypatch):
    reading, writing = os.openpty()
    os.set_blocking(reading, False)  # so that a read too early fails the test, and does not hang it
    unsupported = SimpleNamespace(
        register=lambda *_: None,
        unregister=lambda _: None,
        poll=lambda _: [(reading, select.POLLNVAL)],
    )
    monkeypatch.setattr(select, "poll", lambda: unsupported)
    pipes = PolledPipes(reading)
    assert pipes.read(1) == []
    os.write(writing, b"A5")
    select.select([reading], [], [], 20)
    assert pipes.read(1) == [(reading, b"A5")]
    pipes.close()
    os.close(writing)
