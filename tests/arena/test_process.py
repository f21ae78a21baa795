import sys

import pytest

from riflemen.arena.process import record
from riflemen.refereeing import Limits
from support import python_bot

LONG_INPUT = "x" * 999_999 + "\n"
PATIENT = Limits(20_000, 20_000)


def run(tmp_path, body, limits=PATIENT, **probe):
    return record([sys.executable, str(python_bot(tmp_path, body))], LONG_INPUT, 1, limits, **probe)


@pytest.mark.parametrize(("read", "probe"), [("readline", {}), ("read", {"end_stdin": True})])
def test_an_input_longer_than_a_pipe_arrives_whole(tmp_path, read, probe):
    assert run(tmp_path, f"print(len(sys.stdin.{read}()))", **probe).lines == ("1000000",)


def test_a_bot_that_never_reads_a_long_input_is_judged_by_its_deadline(tmp_path):
    assert run(tmp_path, "time.sleep(60)", Limits(300, 300)).silence.limit_ms == 300
    assert run(tmp_path, "print('done')").lines == ("done",)
