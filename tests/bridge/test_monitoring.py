"""The protocol of toolkit 4.7, with its grace and its time bank. Python plays the referee."""

import pytest

from riflemen.bridge.referee import Conversation
from riflemen.kit.player import NoAnswer
from riflemen.kit.results import Silence


class Referee:
    """Takes a JVM's place. It asks a question a turn, with a frame for no line after the first."""

    def __init__(self, turns, bank):
        self.heard = []
        self._game = self._play(turns, bank)
        next(self._game)

    def ask(self, _, text, **__):
        said = self._game.send(text.split("\n")[:-2])
        return {"said": said, "ended": "SCORES" in said, "trace": "", "reusable": False}

    def _play(self, turns, bank):
        yield
        overruns, news = 0, "[[MONITORING] 0]\n"
        for count in [1, 0] + [1] * (turns - 1):
            limit = 100 if bank is None else bank
            named = limit + 50 * (bank is None)
            header, *lines = yield f"{news}[[NEXT_PLAYER_INFO] 3]\n0\n{count}\n{named}\n"
            news = ""
            if header == "[[SET_PLAYER_TIMEOUT] 0]":
                break
            assert header == f"[[SET_PLAYER_OUTPUT] {count + 1}]"
            self.heard.append(ms := int(lines[0]))
            bank = None if bank is None else bank - ms
            overruns += ms > limit
            if overruns > 2 or lines[1:] == ["wrong"]:
                break
        else:
            yield '[[METADATA] 1]\n{"Points":"12.0"}\n[[SCORES] 1]\n0 1\n'
        yield "[[INFOS] 1]\nLost.\n[[SCORES] 1]\n0 0\n"


class Timed:
    """A player whose bot takes these times, on a machine where it is given twice as long."""

    time_scale = 2

    def __init__(self, times, last_line):
        self._times, self._last_line = list(times), last_line

    def ask(self, text, *, lines, ms):
        self.last_ms = self._times.pop(0) * self.time_scale
        if self.last_ms > ms * self.time_scale:
            raise NoAnswer(Silence(ms * self.time_scale))
        return ["right" if self._times else self._last_line]

    def show(self, picture):
        pass


@pytest.mark.parametrize(
    ("times", "bank", "last_line", "verdict", "message"),
    [
        ([100, 140, 140, 100], None, "right", "accepted", "Score 12."),
        ([100, 140, 140, 100], None, "wrong", "lost", "Lost."),
        ([140, 10, 140, 101], None, "right", "timeout", "It took 101 ms of 100 in turn 4, and"),
        ([10, 151], None, "right", "timeout", "No answer within 300 ms, in turn 2."),
        ([900, 60, 20, 20], 1000, "right", "accepted", "Score 12."),
        ([900, 60, 20, 20], 1000, "wrong", "lost", "Lost."),
        ([900, 60, 41], 1000, "right", "timeout", "No answer within 80 ms, in turn 3."),
    ],
)
def test_the_referee_is_told_each_time(times, bank, last_line, verdict, message):
    referee = Referee(len(times), bank)
    ending = Conversation(referee, Timed(times, last_line), "Points").play("case")
    assert ending.verdict == verdict
    assert ending.message.startswith(message)
    assert referee.heard == [times[0], 0, *times[1 : -1 if "No answer" in message else None]]
