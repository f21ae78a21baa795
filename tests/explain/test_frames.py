"""Every frame of the page, against dancing links as Knuth's paper has it."""

import json
import re
from pathlib import Path

import pytest

from explain import paper
from explain.paper import Frame, Paper, numbered
from riflemen.tiling.puzzle import SHIPPED
from support import eventually

HERE = Path(__file__).parent
WALK = (HERE / "walk.js").read_text("utf-8")
ARROW_DOWN = "\ue015"  # in WebDriver
NAIVE = "CA CB CC CD CE CF CG CH R1 R2 R3 R4 R5 R6 R7 R8"
CENTRE = "R5 CE R4 CD R6 CF R3 CC R7 CG R2 CB R8 CH R1 CA"
KNUTH = numbered("C E F", "A D G", "B C F", "A D", "B G", "D E G")
COLOURS = numbered(
    "A B X:0 Y:0", "A C X:1 Y:1", "C X:0 #3?", "B X:1", "C Y:1 #5?", "B C Y", "A C X:0"
) | {"not#3": "#3?", "not#5": "#5?"}
SMALL_BOARD = (SHIPPED / "draughtboard-4x4.toml").read_text("utf-8")


def parts_of(frame):
    for n, move in enumerate(frame.moves, 1):
        outcome = (frame.chosen, frame.starved) if n == len(frame.moves) else ()
        placed = [name for name in frame.placed if name not in move.after.live]
        yield Frame(f"{frame.address}&item={n}", frame.own, placed, [move], move.after, *outcome)
    if not frame.moves:
        yield frame


def having(marks, *wanted):
    return {name for name, classes in marks.items() if set(wanted) & set(classes.split())}


def offered_in(frame):
    return [x.split()[1] for x in frame.state.column(frame.chosen)] if frame.chosen else []


def others_in(frame):
    return [row for move in frame.moves for row in move.rows if row not in frame.own]


def taken_back(frame):
    return frame.own if "back" in frame.address else []


def check_arrival(seen, frame, before):
    others, is_undo = others_in(frame), bool(taken_back(frame))
    assert (seen["mood"] == "undo") == is_undo
    assert " ".join(frame.own) in seen["arrival"]
    covered = [move.column for move in frame.moves if move.before.covered != move.after.covered]
    said = re.search(r"(?:Unc|C)overing (?:item |square |piece )?(.*?) [(a-z]{3}", seen["arrival"])
    assert (said[1].split() if said else []) == covered
    if covered or others:
        verb = "relinks" if is_undo else "unlinks"
        pattern = rf"{verb} (.*)\b(\w+) other option[^:.]*(?:: ([^.]*))?\."
        own, count, listed = re.search(pattern, seen["arrival"]).groups()
        assert count == str(len(others) or "no")
        assert listed is None or listed.split() == others
        assert bool(own) == bool((before.live ^ frame.state.live) & set(frame.own))
    if "item" not in frame.address:
        sign = "+" if is_undo else "\N{MINUS SIGN}"
        counts = [f"{m.column}{sign}{len(set(m.rows) - set(frame.own))}" for m in frame.moves]
        assert seen["parts"] == counts


def check_outlook(seen, frame, search):
    outlook, offered = seen["outlook"], offered_in(frame)
    assert outlook.startswith("Dead end") == bool(frame.starved)
    assert not frame.starved or {*frame.starved} & {*re.split(r"[ ,]", outlook.split(". ")[0])}
    assert outlook.startswith("Next is") == bool(offered)
    if offered:
        said = rf"Next is (?:\w+ )?{re.escape(frame.chosen)}[ ,].*with {len(offered)} live options?"
        assert re.match(rf"{said}(: {' '.join(offered)})?\.", outlook)
        rivals = {*search.primary} - search.counts.keys() - frame.state.covered - {frame.chosen}
        ties = [c for c in search.primary if c in rivals and frame.state.size(c) == len(offered)]
        told = re.search(r"the fewest first; (.*) ha(?:s|ve) as many, and a tie goes to", outlook)
        assert bool(told) == bool(ties)
        assert not told or re.split(", | and ", told[1]) in (ties, [f"{len(ties)} others"])


def check_view(seen, frame, before, *, is_whole):
    now, was, cells = frame.state.listed, before.listed, seen["cells"]
    # A tiling's view has some of the lists, each with the cells that are in it or have just left.
    shown = {x for x in frame.state.U if " " in x and x.split()[0] in seen["items"]}
    assert cells.keys() == (shown if is_whole else shown & (now | was))
    assert seen["items"].keys() >= {frame.chosen, *frame.starved[:1]} - {""}
    assert not is_whole or len(cells) + len(seen["items"]) == len(frame.state.U)

    chosen = {x for x in cells if x.split()[1] in frame.placed}
    kept = {x for x in now if x.split()[1] not in frame.state.live}
    for mark, expected in (
        ("live", now - kept),
        ("kept", kept - chosen),
        ("left", was - now - chosen),
        ("back", now - was),
        ("placed", chosen),
        ("out", chosen - now),
    ):
        assert having(cells, mark) == expected & shown, mark
    check_items(seen["items"], frame)


def check_items(marks, frame):
    assert having(marks, "covered") == frame.state.covered & marks.keys()
    assert having(marks, "branch") == {frame.chosen} - {""}
    assert having(marks, "starved") == {*frame.starved} & marks.keys()


def named(story, words):
    """The one or two options that a story says this of."""
    told = re.search(rf"(\S+)(?: and (\S+))? {words}", story)
    return list(filter(None, told.groups())) if told else []


def check_links(seen, frame, before):
    up, down, now, was = frame.state.U, frame.state.D, frame.state.listed, before.listed
    for x, (*lines, story) in seen["links"].items():
        four = [(x, "up", up), (x, "down", down), (up[x], "down", down), (down[x], "up", up)]
        assert lines == [f"{a.split()[-1]}.{way} → {to[a].split()[-1]}" for a, way, to in four]
        if x in now and x not in was:
            neighbours = {before.U[x].split()[-1], before.D[x].split()[-1]}
            told = re.match(
                r"Just relinked .*? (?:between|list of) (\S+?)(?: and (\S+?))?\.", story
            )
            assert set(told.groups()) - {None} == neighbours
            later = [y for y in (up[x], down[x]) if y not in (before.U[x], before.D[x])]
            assert named(story, "returned beside it") == [y.split()[-1] for y in later]
        elif x in now:
            assert story.startswith("Linked" if x.split()[1] in frame.state.live else "Set aside")
        else:
            assert story.startswith("Just unlinked" if x in was else "Unlinked")
            first = [y.split()[1] for y in (up[x], down[x]) if " " in y and y not in now]
            assert "stays out" in story or named(story, "left after it") == first


def check_riflemen(seen, frame, _):
    squares, others, is_undo = seen["board"]["options"], others_in(frame), taken_back(frame)
    assert seen["board"]["turns"] == others
    assert having(squares, "back" if is_undo else "left") == set(others)
    assert having(squares, "left" if is_undo else "back") == set()
    assert having(squares, "live") == frame.state.live
    check_chosen(seen, frame, _)


def check_chosen(seen, frame, _):
    options = seen["board"]["options"]
    assert having(options, "placed") == set(frame.placed)
    assert having(options, "lifted") == set(taken_back(frame))
    assert not frame.chosen or having(options, "offered") == set(offered_in(frame))


def check_tiling(seen, frame, search):
    board = seen["board"]
    assert having(board["options"], "down") == set(frame.placed)
    assert having(board["options"], "lifted") == set(taken_back(frame))
    pictures = [(x.split()[1], area) for x, area in seen["pictures"].items() if area]
    for option, area in (*board["areas"].items(), *pictures):
        drawn = {f"{chr(97 + int(x))}{int(y) + 1}" for x, y in re.findall(r"M(\d+) (\d+)", area)}
        assert drawn == {x.split()[0] for x in search.rows[option][:-1]}
    sizes = {
        c: "" if c in frame.state.covered else str(frame.state.size(c)) for c in search.primary
    }
    assert board["counts"] == sizes
    check_items(board["items"], frame)


SEARCHES = {
    "": (lambda: paper.riflemen(NAIVE), check_riflemen),
    "--order centre": (lambda: paper.riflemen(CENTRE), check_riflemen),
    "A5 E2 --best": (lambda: paper.riflemen(NAIVE, "a5 e2", whole=True), check_riflemen),
    "A1 B3": (lambda: paper.riflemen(NAIVE, "a1 b3"), check_riflemen),
    "knuth": (lambda: Paper("A B C D E F G", "", KNUTH), check_chosen),
    "colours.dlx --all": (
        lambda: Paper("A B C #3? #5?", "X Y", COLOURS, whole=True, counts={"C": (2, 3)}),
        check_chosen,
    ),
    "draughtboard-4x4": (lambda: paper.tiling(SMALL_BOARD), check_tiling),
    "draughtboard-4x4 --all": (lambda: paper.tiling(SMALL_BOARD, whole=True), check_tiling),
}


def check_walk(walked, arguments, view, item_by_item):
    make_search, check_board = SEARCHES[arguments]
    search = make_search()
    frames = search.frames
    if item_by_item:
        frames = [part for frame in frames for part in parts_of(frame)]
    assert [seen["address"] for seen in walked] == [frame.address for frame in frames]
    assert any(seen["links"] for seen in walked)
    for seen, frame in zip(walked, frames, strict=True):
        print(frame.address)  # shown on a failure
        before = frame.moves[0].before if frame.moves else frame.state
        assert not re.search("undefined|NaN|null", seen["arrival"] + seen["outlook"])
        check_arrival(seen, frame, before)
        check_outlook(seen, frame, search)
        check_view(seen, frame, before, is_whole=view == "matrix" or check_board != check_tiling)
        check_links(seen, frame, before)
        check_board(seen, frame, search)


@pytest.mark.needs("chromium")
@pytest.mark.parametrize(
    ("arguments", "view", "item_by_item", "every"),
    [
        ("", "lists", False, 64),
        ("--order centre", "matrix", False, 32),
        ("A5 E2 --best", "lists", False, 64),
        ("A1 B3", "lists", True, 256),
        ("knuth", "matrix", False, 1),
        ("knuth", "lists", True, 1),
        ("colours.dlx --all", "matrix", False, 2),
        ("colours.dlx --all", "lists", True, 8),
        ("draughtboard-4x4", "lists", True, 4),
        ("draughtboard-4x4", "matrix", False, 8),
        ("draughtboard-4x4 --all", "lists", False, 4),
        *(
            pytest.param(arguments, view, item_by_item, 1, marks=pytest.mark.long)
            for arguments in SEARCHES
            for view, item_by_item in (("matrix", False), ("lists", True))
        ),
    ],
)
def test_every_frame_is_the_papers(visit, monkeypatch, arguments, view, item_by_item, every):
    monkeypatch.chdir(HERE / "problems")
    page = visit(*arguments.split(), at=f"#view={view}")
    walked = page.evaluate(WALK, {"itemByItem": item_by_item, "every": every})
    check_walk(json.loads(walked), arguments, view, item_by_item)


@pytest.mark.needs("firefox-esr")
@pytest.mark.filterwarnings("ignore:.telnetlib. is deprecated")
def test_the_main_path_in_firefox(firefox, written):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def go_to(address, position):
        """navigate() may return before the page has loaded."""
        firefox.navigate(address)
        shown = "return document.querySelector('#position')?.textContent"
        assert eventually(lambda: firefox.execute_script(shown) == position)

    def press(*keys):
        typing = firefox.actions.sequence("key", "keyboard")
        for key in keys:
            typing.key_down(key).key_up(key)
        typing.perform()

    go_to(written("draughtboard-4x4").as_uri(), "Step 1 of 6")
    walked = firefox.execute_script(f"return ({WALK})({{ every: 4 }})", script_timeout=120_000)
    check_walk(json.loads(walked), "draughtboard-4x4", "lists", item_by_item=False)

    go_to(written().as_uri() + "#step=6", "Step 6 of 65")
    find('#lists [data-cell="CG g5"]').click()
    find("#next").click()
    press(ARROW_DOWN, ARROW_DOWN, "m", "i")
    assert firefox.get_url().endswith("#step=6&back=3&item=1&view=matrix")
    press("i")
    assert find("#arrival").text.startswith("Took back c5")
    assert "back between g4 and g6" in find("#links").text
    assert find("#matrix").is_displayed()
    assert len(firefox.find_elements("css selector", "#arrows g")) == 4

    go_to(written().as_uri() + "#step=64", "Step 64 of 65")
    press("p")
    assert eventually(lambda: firefox.get_url().endswith("#step=65"))
    assert "a formation" in find("#caption.solved").text
