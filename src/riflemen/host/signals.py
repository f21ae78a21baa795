"""The signals that ask a command to end."""

import atexit
import os
import signal
import sys
import threading
import time

_WAKE_SECONDS = 0.05


class EndSignals:
    """The first one unwinds the command, which removes its temporary files.

    A second must not raise in the middle of that, so it waits its turn. A third ends it at once.
    """

    def __init__(self) -> None:
        self.received: list[int] = []
        usual = signal.SIG_DFL, signal.default_int_handler  # not one that the caller ignores
        ours = [
            number
            for number in signal.Signals
            if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and signal.getsignal(number) in usual
        ]
        if ours:
            _wake_the_main_thread_after_a_signal()
        for number in ours:
            signal.signal(number, self._receive)
        atexit.register(self._pass_on)  # so it runs after the clean-ups that the command registers

    def _receive(self, number: int, _: object) -> None:
        self.received.append(number)
        if len(self.received) == 1:
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit
        if len(self.received) > 2:
            self._die_of(number)

    def _pass_on(self) -> None:
        """So the caller sees which signal it was. Ctrl-C has an exit status instead."""
        for number in self.received:
            if number != signal.SIGINT:
                self._die_of(number)

    def _die_of(self, number: int) -> None:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


def _wake_the_main_thread_after_a_signal() -> None:
    """The system may give a signal to any thread, but Python runs its handler only in the main
    one, which may be waiting for a game or a tool. A harmless signal breaks into that wait."""
    if sys.platform == "win32":
        return
    main_thread = threading.get_ident()
    signalled, writing_end = os.pipe()
    os.set_blocking(writing_end, False)
    signal.set_wakeup_fd(writing_end, warn_on_full_buffer=False)
    signal.signal(signal.SIGURG, lambda *_: None)

    def wake() -> None:
        os.read(signalled, 1)
        while True:  # once would miss a wait that is just beginning, and a later signal
            time.sleep(_WAKE_SECONDS)
            signal.pthread_kill(main_thread, signal.SIGURG)

    threading.Thread(target=wake, daemon=True).start()
