import pickle

from riflemen.judge.turn_log import LAST_TURNS, TurnLog
from riflemen.kit.results import Turn


def log_of(count, **texts):
    log = TurnLog()
    for number in range(1, count + 1):
        log.add(Turn(number, **texts))
    return log.turns


def test_a_long_game_keeps_its_first_turns_and_its_last():
    numbers = [turn.number for turn in log_of(50_000, sent="x")]
    assert numbers == [*range(1, 2001), *range(50_001 - LAST_TURNS, 50_001)]


def test_large_turns_are_cut_so_that_a_transcript_stays_small():
    turns = log_of(400, sent="s" * 10**6, shown="p" * 10**6, printed=("a" * 10**5,) * 9)
    assert len(pickle.dumps(turns)) < 16_000_000
    assert turns[-1].sent.endswith("[the rest is left out]")
