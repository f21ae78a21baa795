"""Games, told to a person in a terminal."""

from collections.abc import Callable, Iterator, Sequence

from riflemen.host.terminal import BOLD, DIM, GREEN, RED, Progress, padded, paint, width_of
from riflemen.judge.batch import Match
from riflemen.judge.tally import AgainstBestKnown, Tally
from riflemen.kit.game import CaseList, Game, LeftLying
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase, AnyResult, Transcript, Turn
from riflemen.kit.scores import mean_text, score_text
from riflemen.text import counted, percent, printable, printable_lines, shorten

STDERR_HEAD, STDERR_TAIL = 6, 8  # Node and Java begin with the error, and Python ends with it
MOST_SEEDS_LISTED = 20  # of more seeds than this, only the losses get a line, and only so many
MOST_EXPLAINED, MOST_WAYS = 3, 4  # the first losses are, and the first of each way of losing
LAST_TURNS, MOST_SHOWN_LINES = 3, 40


class GameLines:
    """Prints a line for each game, and the details of the first losses.

    For as long as every game is lost in one way, the lines wait. If that never changes, they are
    only counted.
    """

    def __init__(
        self,
        game: Game,
        cases: CaseList,
        replay: Callable[[AnyCase], str],
        progress: Progress,
        *,
        verbose: bool,
    ) -> None:
        self._game, self._replay, self._progress = game, replay, progress
        self._verbose, self._planned = verbose, len(cases)
        self._most_listed = MOST_SEEDS_LISTED if cases.seeds and not verbose else len(cases)
        widest = [entry for entry in cases.entries if not isinstance(entry, int)]
        widest += [cases[cases.entries.index(max(cases.seeds))]] if cases.seeds else []
        self._width = max(width_of(label(case)) for case in widest)
        self._heard = self._lost = 0
        self._ways: set[object] = set()
        self._waiting: list[str] = []
        self._needs_gap = False

    def hear(self, _: Match, result: AnyResult) -> None:
        self._heard += 1
        self._lost += not result.won
        known = len(self._ways)
        if not result.won and known < MOST_WAYS:
            self._ways.add(_way_of_losing(result))
        is_new_way = len(self._ways) > known
        if text := self._text(result, is_new_way=is_new_way):
            self._waiting.append(text)
        if not (self._heard > 1 and self._is_all_alike):
            self._print_waiting()

    def finish(self) -> None:
        if self._heard > 1 and self._is_all_alike:
            others = f"The other {counted(self._heard - 1, 'game')}"
            self._waiting = [f"{others} ended in the same way; -v shows each."]
        self._print_waiting()
        if self._needs_gap:
            print()

    @property
    def _is_all_alike(self) -> bool:
        is_brief = self._planned > MOST_EXPLAINED and not self._verbose
        return is_brief and self._lost == self._heard and len(self._ways) == 1

    def _print_waiting(self) -> None:
        if self._waiting:
            self._progress.clear()
            print(*self._waiting, sep="\n", flush=True)
            self._needs_gap, self._waiting = not self._waiting[-1].endswith("\n"), []

    def _text(self, result: AnyResult, *, is_new_way: bool) -> str:
        if result.won and self._planned > self._most_listed:
            return ""
        if self._lost > self._most_listed:
            is_first = self._lost == self._most_listed + 1
            return "Later losses are only counted; -v shows them." if is_first else ""
        line = _headline(self._game, result, self._width)
        is_explained = is_new_way or (not result.won and self._lost <= MOST_EXPLAINED)
        if not (self._verbose or is_explained):
            return line
        replay = self._replay(result.case)
        if not (self._verbose or is_new_way or result.transcript.lines):
            return f"{line}\n    as before; replay: {replay}"  # it needs no second empty board
        return f"{line}\n{_details(self._game, result, replay, verbose=self._verbose)}"


def _way_of_losing(result: AnyResult) -> object:
    """A crash's cause is on the last line of its stderr, whose figures change with the case."""
    verdict, transcript = result.ending.verdict, result.transcript
    words = result.ending.message  # of a game that has one verdict for every fault
    cause = {Verdict.CRASHED: transcript.stderr, Verdict.ERROR: words, Verdict.LOST: words}
    last_line = cause.get(verdict, "").rstrip().rpartition("\n")[2]
    silence = transcript.silence
    return verdict, silence and (silence.exit_status, silence.cap), *filter(str.isalpha, last_line)


class Advice:
    """What the author of a bot should be told of the games that it won."""

    def __init__(self, game: Game) -> None:
        self._game, self._games = game, 0
        self._remarks: dict[str, None] = {}  # each once, in order
        self._most_left: tuple[LeftLying, AnyCase] | None = None

    def hear(self, _: Match, result: AnyResult) -> None:
        self._games += 1
        if not result.won:
            return
        if remark := self._game.advice(result):
            self._remarks[remark] = None
        left = self._game.left_lying(result)
        if left and left.count > (self._most_left[0].count if self._most_left else 0):
            self._most_left = left, result.case

    def lines(self) -> list[str]:
        if not self._most_left:
            return [*self._remarks]
        left, case = self._most_left
        if self._games == 1:
            return [f"Points left lying: {left.words}.", *self._remarks]
        return [f"Most points left lying: {label(case)}, with {left.words}.", *self._remarks]


def count_line(tally: Tally) -> str:
    won = f"Won {tally.won:,} of {counted(tally.games, 'game')}"
    if not tally.lost:
        return paint(f"{won}.", GREEN)
    return paint(f"{won}; {', '.join(f'{n:,} {why}' for why, n in tally.losses)}.", RED)


def score_lines(game: Game, tally: Tally, known: AgainstBestKnown) -> list[str]:
    if tally.score is None:
        return []
    line = f"Score {score_text(tally.score)} in all{game.scoring.remark}."
    if known.games == tally.games:
        line += f" That is {percent(known.score / known.best)} of the best known."
    elif known.games:
        line += (
            f" On the {counted(known.games, 'test')} with a best known answer it scores "
            f"{score_text(known.score)}, which is {percent(known.score / known.best)} "
            "of the best known."
        )
    if known.beaten:
        return [line, f"It beats the best known answer on {counted(known.beaten, 'test')}."]
    return [line]


def metrics_lines(tally: Tally) -> list[str]:
    lines = []
    for name, mean in tally.metrics.means.items():
        games = tally.metrics.games[name]
        where = f", in the {counted(games, 'game')} that printed it" if games < tally.games else ""
        lines.append(f"Mean {name}: {mean_text(mean)}{where}.")
    return lines


def stderr_lines(stderr: str, *, is_whole: bool = False) -> list[str]:
    lines = printable_lines(stderr) if stderr else []
    if is_whole:
        return lines
    if len(lines) > STDERR_HEAD + STDERR_TAIL + 1:
        lines[STDERR_HEAD:-STDERR_TAIL] = ["... (-v shows more)"]
    return [shorten(line, 200) for line in lines]


def one_line(result: AnyResult) -> str:
    verdict, message = result.ending[:2]
    return f"{label(result.case)}: {verdict}. {printable(message)}"


def label(case: AnyCase) -> str:
    """A test and its validator have one title, so the kind follows it."""
    return printable(case.name) + (f" ({case.kind})" if case.kind else "")


def _headline(game: Game, result: AnyResult, name_width: int) -> str:
    verdict = paint(f"{result.ending.verdict:<10}", GREEN if result.won else RED)
    words = game.achievement(result) if result.won else result.ending.message
    line = f"{verdict}  {padded(label(result.case), name_width)}  {result.time_ms:5.0f} ms  "
    return (line + printable(words)).rstrip()


def _details(game: Game, result: AnyResult, replay: str, *, verbose: bool) -> str:
    transcript = result.transcript
    shown = next((turn.shown for turn in reversed(transcript.turns) if turn.shown), "")
    if not result.won and shown.split() == result.ending.message.split():
        shown = ""  # the verdict's line has said it
    picture = game.picture(result) or _first_lines(shown)
    is_conversation = any(turn.sent for turn in transcript.turns if turn.number > 1)
    lines = [
        *([*picture, ""] if picture else []),
        *(_last_turns if is_conversation else _whole_exchange)(transcript, verbose),
        *_field("stderr", stderr_lines(transcript.stderr, is_whole=verbose)),
    ]
    if result.ending.traceback:
        lines += _field("referee", printable_lines(result.ending.traceback))
    lines += _field("replay", [replay])
    return "".join(f"\n    {line}".rstrip(" ") for line in lines) + "\n"


def _first_lines(text: str) -> list[str]:
    lines = [shorten(line, 200) for line in printable_lines(text)] if text else []
    if len(lines) > MOST_SHOWN_LINES:
        lines[MOST_SHOWN_LINES:] = ["... (-o writes a page with all of it)"]
    return lines


def _whole_exchange(transcript: Transcript, verbose: bool) -> Iterator[str]:
    """Of a game whose input came all at once."""
    turns = [turn for turn in transcript.turns if turn.number]
    said = [text for turn in turns if (text := _printed(turn, transcript, verbose))]
    yield from _field("sent", [_joined(turn.sent.splitlines()) for turn in turns[:1]])
    yield from _field("printed", said if verbose or not said else [shorten(" / ".join(said), 600)])


def _last_turns(transcript: Transcript, verbose: bool) -> Iterator[str]:
    for turn in transcript.turns[-LAST_TURNS:]:
        if turn.number:
            printed = _printed(turn, transcript, verbose) or paint("(nothing)", DIM)
            texts = [f"sent     {_joined(turn.sent.splitlines())}", f"printed  {printed}"]
            yield from _field(f"turn {turn.number}", texts)


def _printed(turn: Turn, transcript: Transcript, verbose: bool) -> str:
    said = [printable(shorten(line, 60)) or "(empty line)" for line in turn.printed]
    if silence := turn.number == transcript.asked and transcript.silence:
        if silence.begun:
            said.append(f"{printable(shorten(silence.begun, 60))} (no line end)")
        elif verbose:
            said.append("(no line)")
    text = shorten(" / ".join(said), 600)
    return f"{text}  {paint(f'after {turn.time_ms:.1f} ms', DIM)}" if verbose else text


def _joined(lines: Sequence[str]) -> str:
    return printable(shorten(" / ".join(lines), 60))


def hints_text(hints: Sequence[str], played: int) -> str:
    import textwrap  # slow to import, and a win needs no hint

    games = {1: "the one game", 2: "both games"}.get(played, f"all {played:,} games")
    wrapped = (textwrap.fill(h, 78, initial_indent="  - ", subsequent_indent="    ") for h in hints)
    return "\n".join([paint(f"\nHint: this mistake fits {games} played.", BOLD), *wrapped])


def _field(name: str, lines: Sequence[str]) -> Iterator[str]:
    for index, line in enumerate(lines or [paint("(nothing)", DIM)]):
        yield paint(f"{'' if index else name:<{max(8, len(name))}} ", BOLD) + line
