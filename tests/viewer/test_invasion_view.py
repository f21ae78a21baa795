"""Invasion, as CodinGame's player draws it. The pictures are held to sums worked out here."""

import io
import itertools
import math
from pathlib import Path

import pytest
from PIL import Image

import make_demo
from art.invasion import showpiece
from chromium import wait_for_drawing
from riflemen.invasion import Field, judge, parse_field
from riflemen.kit.edition import load_edition
from riflemen.kit.results import Case
from support import needs_java

pytestmark = [needs_java, pytest.mark.needs("chromium")]
EDITION, PAGE_WIDTH = load_edition("invasion"), 480
READ_SCENE = Path(__file__).with_name("scene.js").read_text("utf-8")
SHOWPIECE, SHOWPIECE_ANSWER = showpiece()
EXAMPLE = parse_field(EDITION.example)
OPEN = parse_field("64 64 1\nU" + "." * 63 + ("\n" + "." * 64) * 63)
STEPS = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]
BLUE, ALARM = 0x6CC7FF, 0xFF4F7B


class Scene:
    """Places become squares by the rulers, as they do for a reader."""

    def __init__(self, player):
        self.__dict__.update(player.canvas.evaluate(READ_SCENE))
        assert round(self.smallestText, 3) >= 36
        assert self.spilt == []
        top = min(y for _, _, y in self.rulers)
        (n, x, _), (m, next_x, _), *_ = sorted(tick for tick in self.rulers if tick[2] == top)
        row, _, y = min(tick for tick in self.rulers if tick[2] != top)
        self.cell = (next_x - x) / (m - n)
        self.origin = x - n * self.cell, y - row * self.cell
        self.pieces = {self.square_at(x, y): kind for kind, x, y in self.landed}
        self.total = int(self.score[1].replace(",", ""))
        self.ringed = {self.square_at(*ring) for ring in self.rings}

    def square_at(self, x, y, digits=2):
        offsets = x - self.origin[0], y - self.origin[1]
        return tuple(round(offset / self.cell, digits) for offset in offsets)

    def place_of(self, x, y):
        return self.origin[0] + x * self.cell, self.origin[1] + y * self.cell

    def squares(self, *kinds):
        return {square for square, kind in self.pieces.items() if kind in kinds}

    def lines_in(self, colour):
        return [line[1:] for line in self.lines if line[0] == colour]


def value(field, square):
    return int(100 * min(math.dist(square, ufo) for ufo in field.squares("U")) + 1e-9)


def line_end(field, pieces, square, step):
    x, y = square[0] + step[0], square[1] + step[1]
    if not (0 <= x < field.width and 0 <= y < field.height):
        return x - step[0] / 2, y - step[1] / 2
    return (x, y) if (x, y) in pieces else line_end(field, pieces, (x, y), step)


def ordered(field, line, kind):
    return {order.square for order in judge(field, line).orders if order.kind == kind}


@pytest.fixture
def show(toolkit, player):
    def play(field, *lines):
        game = toolkit.play_upload(Case("", field), lines)
        player.load(game.replay["views"], frame=1)
        return game

    return play


def test_the_intro_replay_is_what_the_game_draws_today(toolkit):
    assert make_demo.demo(toolkit) == make_demo.demo_path(EDITION).read_text("utf-8"), "make demo"


def test_the_score_is_that_of_the_riflemen_drawn_at_every_step(show, player):
    show(SHOWPIECE, SHOWPIECE_ANSWER)
    totals = []
    for moment in [(0, 1), *((1, step / 9) for step in range(1, 10))]:
        player.seek(*moment)
        scene = Scene(player)
        totals.append(scene.total)
        assert scene.total == sum(value(SHOWPIECE, s) for s in scene.squares("placed", "early"))
        counts = [len(scene.squares(kind)) for kind in ("placed", "early", "post", "rock")]
        assert [int(figure.split()[0]) for figure in scene.legend[1:8:2]] == counts
        assert bool(scene.verdict) == (moment > (1, 0.8))
    assert totals == sorted(totals)
    assert len(set(totals)) >= 6
    outcome = judge(SHOWPIECE, SHOWPIECE_ANSWER)
    assert (scene.total, scene.verdict[1]) == (outcome.score, outcome.message)
    for kind, mark in (("rock", "#"), ("ufo", "U"), ("early", "R")):
        assert scene.squares(kind) == set(SHOWPIECE.squares(mark))
    for kind, mark in (("placed", "R"), ("post", "P")):
        assert scene.squares(kind) == ordered(SHOWPIECE, SHOWPIECE_ANSWER, mark)
    drawn = [sorted([scene.square_at(*s[:2]), scene.square_at(*s[2:])]) for s in scene.linesOfFire]
    assert sorted(drawn) == sorted(
        [line_end(SHOWPIECE, scene.pieces, man, step) for step in ((-dx, -dy), (dx, dy))]
        for man in scene.squares("placed", "early")
        for dx, dy in STEPS[4:]
    )


def test_the_map_is_lighter_where_it_is_safer(show, player):
    show(OPEN, "")
    scene = Scene(player)
    picture = Image.open(io.BytesIO(player.canvas.screenshot())).convert("L")
    places = (scene.place_of(n, n) for n in range(5, 64, 8))
    greys = [picture.getpixel([picture.width / 1920 * v for v in place]) for place in places]
    assert all(nearer + 5 < farther for nearer, farther in itertools.pairwise(greys)), greys


def test_pointing_shows_a_riflemans_lines_ufo_and_value(show, player):
    show(SHOWPIECE, SHOWPIECE_ANSWER)
    player.point(*Scene(player).place_of(7, 3))
    scene = Scene(player)
    assert scene.square == ["Your rifleman at (7, 3)", "Safe value 854", "Nearest UFO at (10, 11)"]
    assert (value(SHOWPIECE, (7, 3)), scene.ringed) == (854, {(7, 3), (10, 11)})
    ends = [scene.square_at(*line[2:]) for line in scene.lines_in(BLUE)]
    assert len(ends) == len(STEPS)
    for step in STEPS:
        end = line_end(SHOWPIECE, scene.pieces, (7, 3), step)
        assert min(math.dist(end, drawn) for drawn in ends) < 0.5
    player.point(1500, 500)
    assert Scene(player).ringed == set()


def test_it_zooms_on_the_pointer_and_pans(show, player):
    show(OPEN, "R 40 20")
    whole, mouse = Scene(player), player.page.mouse
    place = whole.place_of(40, 20)
    player.point(*place)
    mouse.wheel(0, -900)
    wait_for_drawing(player.canvas)
    close = Scene(player)
    assert close.cell > 100
    assert close.square[0] == "Your rifleman at (40, 20)"
    assert len(close.values) > 50
    for figure, x, y in close.values:
        assert figure == value(OPEN, close.square_at(x, y, 0))
    mouse.down()
    player.point(place[0] - 300, place[1] + 150)
    mouse.up()
    moved = Scene(player)
    assert math.dist(moved.origin, (close.origin[0] - 300, close.origin[1] + 150)) < 5
    player.canvas.dblclick(position={"x": 150, "y": 150})
    wait_for_drawing(player.canvas)
    assert Scene(player).origin == pytest.approx(whole.origin)


@pytest.mark.parametrize(
    ("field", "lines", "heading", "ringed"),
    [
        (OPEN, ["R 50 9;R 9 60;R 60 19"], "FRIENDLY FIRE", {(50, 9), (60, 19)}),
        (OPEN, ["R 5 6;P 99999999999 63"], "IMPOSSIBLE ORDER", {(64, 63)}),
        (EXAMPLE, ["R 4 0;R 2 1"], "IMPOSSIBLE ORDER", {(2, 1)}),
        (EXAMPLE, ["P 4 0;P 3 2"], "IMPOSSIBLE ORDER", {(3, 2)}),
        (EXAMPLE, ["<b>{{1+1}}$1\\"], "GARBLED ORDER", set()),
        (SHOWPIECE, [], "NO ORDER CAME", set()),
    ],
    ids=["clash", "off the field", "rock", "posts", "malformed", "timeout"],
)
def test_a_loss_points_at_its_cause(show, player, field, lines, heading, ringed):
    game = show(field, *lines)
    scene = Scene(player)
    assert (scene.total, scene.verdict[0], scene.ringed) == (0, heading, ringed)
    assert scene.verdict[1] in game.summary
    assert len(scene.lines_in(ALARM)) == (len(ringed) == 2)
    assert scene.cell > 50
    assert all(100 < x < 1110 and 80 < y < 1040 for x, y in scene.rings)


def test_a_message_too_long_for_its_card_is_narrowed_and_kept_whole(toolkit, player):
    views = toolkit.play_upload(Case("", EXAMPLE), []).replay["views"]
    long = "Wide words on many a line, " * 7
    player.load([view.replace("No line within", long) for view in views], frame=1)
    assert Scene(player).verdict[1].startswith(long)


def test_the_densest_answer_stays_under_the_quotas_and_plays(show, player):
    """No two riflemen are neighbours, so 1,024 is the most; every other square holds a piece."""
    squares = [(x, y) for y in range(64) for x in range(64)]
    men = [(x, y) for x, y in squares if x % 2 and y % 2]
    posts = [(x, y) for x, y in squares if not (x % 2 and y % 2)][-100:]
    marks = {**dict.fromkeys([*men, *posts], "."), (0, 0): "U"}
    rows = tuple("".join(marks.get((x, y), "#") for x in range(64)) for y in range(64))
    field = Field(64, 64, 100, rows)
    line = ";".join([*(f"R {x} {y}" for x, y in men), *(f"P {x} {y}" for x, y in posts)])
    first, last = show(field, line).replay["views"]
    # The toolkit's runner reads no more in its first round, and in a later one.
    assert (len(first) < 100_000, len(last) < 30_000) == (True, True)
    end = Scene(player)
    assert (len(end.pieces), end.total) == (64 * 64, judge(field, line).score)
    player.seek(1, 0.5)
    for scene in (Scene(player), end):
        assert scene.total == sum(value(field, man) for man in scene.squares("placed"))
