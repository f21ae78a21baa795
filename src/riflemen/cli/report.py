"""Games, told to a person in a terminal."""

from collections.abc import Callable, Iterator, Sequence

from riflemen.host.terminal import BOLD, DIM, GREEN, RED, Progress, paint
from riflemen.judge.batch import Match
from riflemen.judge.metrics import metric_text
from riflemen.judge.tally import AgainstBestKnown, Tally
from riflemen.kit.edition import AnyGame, LeftLying
from riflemen.kit.results import AnyCase, AnyResult
from riflemen.kit.scored import CaseList
from riflemen.text import counted, percent, printable, printable_lines, shorten

STDERR_HEAD, STDERR_TAIL = 6, 8  # Node and Java begin with the error, and Python ends with it
MOST_SEEDS_LISTED = 20  # of more seeds than this, only the losses get a line, and only so many
MOST_SEEDS_EXPLAINED = 3


class GameLines:
    """Prints a line for each game and the details of each loss, short of a flood of seeds."""

    def __init__(
        self,
        game: AnyGame,
        cases: CaseList,
        replay: Callable[[AnyCase], str],
        progress: Progress,
        *,
        verbose: bool,
    ) -> None:
        self._game, self._replay, self._progress = game, replay, progress
        self._verbose, self._planned = verbose, len(cases)
        is_brief = bool(cases.seeds) and not verbose
        self._most_listed = MOST_SEEDS_LISTED if is_brief else len(cases)
        self._most_explained = MOST_SEEDS_EXPLAINED if is_brief else len(cases)
        widest = [entry for entry in cases.entries if not isinstance(entry, int)]
        widest += [cases[cases.entries.index(max(cases.seeds))]] if cases.seeds else []
        self._width = max(len(label(case)) for case in widest)
        self._lost, self._failures = 0, set[object]()
        self.needs_gap = False  # before whatever is printed next

    def hear(self, _: Match, result: AnyResult) -> None:
        self._lost += not result.won
        if text := self._text(result):
            self._progress.clear()
            print(text, flush=True)
            self.needs_gap = not text.endswith("\n")

    def _text(self, result: AnyResult) -> str:
        if result.won and self._planned > self._most_listed:
            return ""
        if self._lost > self._most_listed:
            is_first = self._lost == self._most_listed + 1
            return "Later losses are only counted; -v shows them." if is_first else ""
        line = _headline(self._game, result, self._width)
        if not self._verbose and (result.won or self._lost > self._most_explained):
            return line
        replay = self._replay(result.case)
        if not self._verbose and self._fails_as_before(result):
            return f"{line}\n    as before, with the same stderr; replay: {replay}"
        return f"{line}\n{_details(self._game, result, replay, verbose=self._verbose)}"

    def _fails_as_before(self, result: AnyResult) -> bool:
        """A bot that printed nothing, and failed in a known way, needs no second board."""
        failure = result.transcript.silence, result.transcript.stderr
        is_known = failure in self._failures
        if not result.transcript.lines:
            self._failures.add(failure)
        return is_known and not result.transcript.lines


class Advice:
    """What the author of a bot should be told of the games that it won."""

    def __init__(self, game: AnyGame) -> None:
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


def score_lines(tally: Tally, known: AgainstBestKnown) -> list[str]:
    line = f"Score {tally.score:,} in all."
    if known.games == tally.games:
        line += f" That is {percent(known.score / known.best)} of the best known."
    elif known.games:
        line += (
            f" On the {counted(known.games, 'test')} with a best known answer it scores "
            f"{known.score:,}, which is {percent(known.score / known.best)} of the best known."
        )
    if known.beaten:
        return [line, f"It beats the best known answer on {counted(known.beaten, 'test')}."]
    return [line]


def metrics_lines(tally: Tally) -> list[str]:
    lines = []
    for name, mean in tally.metrics.means.items():
        games = tally.metrics.games[name]
        where = f", in the {counted(games, 'game')} that printed it" if games < tally.games else ""
        lines.append(f"Mean {name}: {metric_text(mean)}{where}.")
    return lines


def stderr_lines(stderr: str, *, is_whole: bool = False) -> list[str]:
    lines = printable_lines(stderr) if stderr else []
    if is_whole:
        return lines
    if len(lines) > STDERR_HEAD + STDERR_TAIL + 1:
        lines[STDERR_HEAD:-STDERR_TAIL] = ["... (-v shows more)"]
    return [shorten(line, 200) for line in lines]


def one_line(result: AnyResult) -> str:
    return f"{label(result.case)}: {result.outcome.verdict}. {result.outcome.message}"


def label(case: AnyCase) -> str:
    """A test and its validator have one title, so the kind follows it."""
    return printable(case.name) + (f" ({case.kind})" if case.kind else "")


def _headline(game: AnyGame, result: AnyResult, name_width: int) -> str:
    verdict = paint(f"{result.outcome.verdict:<10}", GREEN if result.won else RED)
    words = game.achievement(result) if result.won else result.outcome.message
    return f"{verdict}  {label(result.case):<{name_width}}  {result.time_ms:5.0f} ms  {words}"


def _details(game: AnyGame, result: AnyResult, replay: str, *, verbose: bool) -> str:
    transcript = result.transcript
    said = [printable(shorten(line, 60)) or "(empty line)" for line in transcript.lines]
    if transcript.silence and transcript.silence.begun:
        said.append(f"{printable(shorten(transcript.silence.begun, 60))} (no line end)")
    elif transcript.silence and verbose:
        said.append("(no line)")
    if verbose:
        waits = zip(said, transcript.waits_ms, strict=True)
        said = [f"{line}  {paint(f'after {wait:.1f} ms', DIM)}" for line, wait in waits]
    elif said:
        said = [" / ".join(said)]
    sent = shorten(" / ".join(result.referee.input_text.splitlines()), 60)
    picture = game.picture(result)
    lines = [
        *([*picture, ""] if picture else []),
        *_field("sent", [sent]),
        *_field("printed", said),
        *_field("stderr", stderr_lines(transcript.stderr, is_whole=verbose)),
        *_field("replay", [replay]),
    ]
    return "".join(f"\n    {line}".rstrip(" ") for line in lines) + "\n"


def hints_text(hints: Sequence[str], played: int) -> str:
    import textwrap  # slow to import, and a win needs no hint

    games = {1: "the one game", 2: "both games"}.get(played, f"all {played:,} games")
    wrapped = (textwrap.fill(h, 78, initial_indent="  - ", subsequent_indent="    ") for h in hints)
    return "\n".join([paint(f"\nHint: this mistake fits {games} played.", BOLD), *wrapped])


def _field(name: str, lines: Sequence[str]) -> Iterator[str]:
    for index, line in enumerate(lines or [paint("(nothing)", DIM)]):
        yield paint(f"{'' if index else name:<9}", BOLD) + line
