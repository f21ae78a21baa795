"""One match with a project's referee, in the text protocol of the toolkit's own runner.

A message is `[[NAME] n]` and n lines. For each frame we send GET_GAME_INFO, and the referee answers
with the picture, its summary, and either a question for the bot or the final scores.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from riflemen.bridge.jvm import Jvm, JvmFailed
from riflemen.judge.match import MESSAGE_KEPT, no_answer_text
from riflemen.judge.player import BotPlayer
from riflemen.kit.player import LineTooLong, NoAnswer, Player
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import Ending
from riflemen.kit.scores import as_score, win_text
from riflemen.kit.viewer import Frame
from riflemen.text import printable, shorten

# From 4.7.2, a limit that the referee names includes this grace, which a bot may use twice.
GRACE_MS, FORGIVEN_OVERRUNS = 50, 2
REFEREE_SECONDS = 20  # for each frame
MOST_REFEREE_SCALE = 3  # a larger --time-scale is for a slow bot, and would hide a hang for minutes
MOST_TRACE_LINES = 40
_HEADER = re.compile(r"\[\[(\w+)\] ?(\d{1,9})\]")
COLOUR_MARK = re.compile("[¤§](?:RED|GREEN)[¤§]")
_LINE_END = re.compile(r"\r\n?|\n")
# Java's Scanner ends a line at these too, which would put the protocol out of step.
_OTHER_LINE_ENDS = dict.fromkeys((0x85, 0x2028, 0x2029), " ")


class _Report(NamedTuple):
    """What the referee did with our latest messages, as in RefereeRun.java."""

    said: str
    ended: bool
    trace: str
    reusable: bool


class _Failure(Exception):
    def __init__(self, cause: str, trace: str = "") -> None:
        self.cause, self.trace = cause, trace


class Conversation:
    """`criteria` names the score, if the game has one."""

    def __init__(self, jvm: Jvm, player: Player, criteria: str) -> None:
        self._jvm, self._player, self._criteria = jvm, player, criteria
        self._frames: list[Frame] = []
        self._wants_times = False
        self._times: list[tuple[int, int]] = []  # the limit and the time of each answer, in ms
        self._asked = 0
        self._stop: NoAnswer | LineTooLong | None = None

    def play(self, test_in: str) -> Ending:
        """Its details are the frames."""
        try:
            said = self._next_frame(_message("INIT", ["1", *_LINE_END.split(test_in)]))
            while "SCORES" not in said:
                said = self._next_frame(self._answer(said))
            ending = self._ending(said)
        except _Failure as failure:
            self._jvm.is_reusable = False
            message = printable(shorten(f"The referee {failure.cause}", 300))
            ending = Ending(Verdict.ERROR, message, traceback=failure.trace)
        return ending._replace(details=tuple(self._frames))

    def _next_frame(self, first: str) -> dict[str, list[str]]:
        text = first + _message("GET_GAME_INFO", [])
        seconds = REFEREE_SECONDS * min(max(self._player.time_scale, 1), MOST_REFEREE_SCALE)
        try:
            answer = self._jvm.ask("referee", text, seconds=seconds, meanwhile=self._stop_if_asked)
        except JvmFailed as error:
            raise _Failure(f"{error.cause}.", _own_part(error.last_words)) from None
        report = _Report(**answer)
        self._jvm.is_reusable = report.reusable
        said = dict(_messages(report.said))
        if trace := report.trace or "\n".join(said.get("FAIL", [])):
            raise _Failure(f"failed: {_cause(trace)}", _own_part(trace))
        if ("SCORES" if report.ended else "NEXT_PLAYER_INFO") not in said:
            raise _Failure("broke the toolkit's protocol.", report.said[-2000:])
        self._wants_times |= "MONITORING" in said
        summary = _plain(said.get("SUMMARY") or said.get("INFOS", []))
        tooltips = tuple(_plain([line]) for line in said.get("TOOLTIP", [])[::2])
        self._frames.append(Frame("\n".join(said.get("VIEW", [])), summary, self._asked, tooltips))
        if summary:
            self._player.show(summary)
        return said

    def _stop_if_asked(self) -> None:
        if isinstance(self._player, BotPlayer):
            self._player.stop_if_cancelled()

    def _answer(self, said: dict[str, list[str]]) -> str:
        _, count, limit_ms = map(int, said["NEXT_PLAYER_INFO"])
        sent = said.get("NEXT_PLAYER_INPUT")
        lines, time_ms = [], 0
        if count > 0 or sent:
            self._asked += count > 0 and not self._stop
            try:
                text = "\n".join(sent) if sent else None
                lines = self._player.ask(text, lines=max(count, 0), ms=max(limit_ms, 1))
            except (NoAnswer, LineTooLong) as stop:
                self._stop = stop
                return _message("SET_PLAYER_TIMEOUT", [])
        if count > 0:
            time_ms = int(self._player.last_ms / self._player.time_scale)
            self._times.append((limit_ms, time_ms))
        return _message("SET_PLAYER_OUTPUT", [str(time_ms), *lines] if self._wants_times else lines)

    def _ending(self, said: dict[str, list[str]]) -> Ending:
        last = self._frames[-1]
        words = printable(shorten(" ".join(last.summary.split("\n")), MESSAGE_KEPT))
        if said["SCORES"] == ["0 1"]:
            score = self._score("\n".join(said.get("METADATA", [])))
            return Ending(Verdict.ACCEPTED, words or win_text(score), score)
        if isinstance(self._stop, NoAnswer):
            return Ending(self._stop.verdict, no_answer_text(self._stop, self._asked))
        if self._stop:
            return Ending(Verdict.LOST, str(self._stop))
        if self._has_used_up_its_grace():
            limit_ms, time_ms = self._times[-1]
            late = f"It took {time_ms} ms of {limit_ms - GRACE_MS} in turn {self._asked:,}"
            return Ending(Verdict.TIMEOUT, f"{late}, and only two late answers are forgiven.")
        usual = f"The referee ended the game in turn {self._asked:,}, and did not call it won."
        return Ending(Verdict.LOST, words or printable(" ".join(last.tooltips)) or usual)

    def _score(self, metadata: str) -> float | None:
        text = json.loads(metadata or "{}").get(self._criteria)
        try:
            return None if text is None else as_score(float(text))
        except ValueError:
            cause = f"gave {shorten(str(text))!r} as {self._criteria}, which is not a score."
            raise _Failure(cause) from None

    def _has_used_up_its_grace(self) -> bool:
        """A time bank has no grace. It shows in limits that each fall by the last answer's time."""
        is_bank = all(then == limit - ms for (limit, ms), (then, _) in pairwise(self._times))
        overruns = sum(ms > limit - GRACE_MS for limit, ms in self._times)
        return self._wants_times and not is_bank and overruns > FORGIVEN_OVERRUNS


def _message(name: str, lines: Sequence[str]) -> str:
    return "\n".join([f"[[{name}] {len(lines)}]", *lines, ""]).translate(_OTHER_LINE_ENDS)


def _messages(text: str) -> Iterator[tuple[str, list[str]]]:
    lines = iter(_LINE_END.split(text) if "\r" in text else text.split("\n"))  # it is quicker
    for line in lines:
        if header := _HEADER.fullmatch(line):
            yield header[1], list(islice(lines, int(header[2])))


def _plain(lines: Sequence[str]) -> str:
    """The viewer would colour the marked words, and put the bot's name for $0."""
    return re.sub(r"\$0(?!\d)", "Your bot", COLOUR_MARK.sub("", "\n".join(lines))).strip()


def _cause(trace: str) -> str:
    """The first line of the innermost exception, without the package of a standard one."""
    line = trace.rpartition("\nCaused by: ")[2].partition("\n")[0]
    return re.sub(r"^java\.\w+\.(Error: )?", "", line).strip()


def _own_part(trace: str) -> str:
    """Without the calls of the bridge and of reflection, which are the same in every trace."""
    ours = re.compile(r"\s+at (\S*/)?(riflemen|(jdk\.internal|java\.lang)\.reflect)\.")
    lines = [shorten(line, 300) for line in trace.splitlines() if not ours.match(line)]
    if len(lines) > MOST_TRACE_LINES:  # Java puts the first cause last
        lines[MOST_TRACE_LINES // 2 : -MOST_TRACE_LINES // 2] = ["\t..."]
    return "\n".join(lines)
