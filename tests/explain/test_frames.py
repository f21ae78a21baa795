"""Every frame of the page, against dancing links as Knuth's paper has it."""

import json
import re
from pathlib import Path

import pytest

from explain.paper import Frame, Paper
from support import eventually

WALK = Path(__file__).with_name("walk.js").read_text("utf-8")
ARROW_DOWN = "\ue015"  # in WebDriver
NAIVE = "CA CB CC CD CE CF CG CH R1 R2 R3 R4 R5 R6 R7 R8"
CENTRE = "R5 CE R4 CD R6 CF R3 CC R7 CG R2 CB R8 CH R1 CA"
SEARCHES = {
    "": (NAIVE, "", False),
    "--order centre": (CENTRE, "", False),
    "A5 E2 --best": (NAIVE, "a5 e2", True),
    "A1 B3": (NAIVE, "a1 b3", False),
}


def parts_of(frame):
    for n, move in enumerate(frame.moves, 1):
        chosen = frame.chosen if n == len(frame.moves) else ""
        address = f"{frame.address}&item={n}"
        placed = [name for name in frame.placed if name not in move.after.live()]
        yield Frame(address, frame.own, placed, [move], move.after, chosen)
    if not frame.moves:
        yield frame


def having(marks, *wanted):
    return {name for name, classes in marks.items() if set(wanted) & set(classes.split())}


def check_caption(seen, frame, before):
    is_undo = "back" in frame.address
    others = [row for move in frame.moves for row in move.rows if row not in frame.own]
    assert seen["turns"] == others
    assert having(seen["squares"], "back" if is_undo else "left") == set(others)
    assert having(seen["squares"], "left" if is_undo else "back") == set()
    assert having(seen["squares"], "lifted") == set(frame.own if is_undo else [])
    assert (seen["mood"] == "undo") == is_undo
    if frame.moves:
        verbs = ("Uncovering", "relinks") if is_undo else ("Covering", "unlinks")
        pattern = r"{} (.*?)(?: \(.*\))? {} (.*)\b(\w+) other option[^:]*(?:: (.*))?\.$"
        lines, own, count, listed = re.search(pattern.format(*verbs), seen["arrival"]).groups()
        assert lines.split() == [move.column for move in frame.moves]
        assert count == str(len(others) or "no")
        assert listed is None or listed.split() == others
        assert bool(own) == bool((before.live() ^ frame.state.live()) & set(frame.own))
    if frame.moves and "item" not in frame.address:
        sign = "+" if is_undo else "\N{MINUS SIGN}"
        counts = [f"{m.column}{sign}{len(set(m.rows) - set(frame.own))}" for m in frame.moves]
        assert seen["parts"] == counts

    offered = [x.split()[1] for x in frame.state.column(frame.chosen)] if frame.chosen else []
    assert having(seen["lists"], "branch") == ({frame.chosen} if offered else set())
    is_dead = bool(frame.chosen and not offered)
    assert ("Dead end" in seen["outlook"]) == is_dead == bool(having(seen["lists"], "starved"))
    if offered:
        said = rf"Next is {frame.chosen} .* {len(offered)} live options?: {' '.join(offered)}\."
        assert re.match(said, seen["outlook"])
        assert having(seen["squares"], "offered") == set(offered)


def check_marks(seen, frame, before):
    now, was = frame.state.listed(), before.listed()
    riflemen = {x for x in frame.state.U if x.split()[-1] in frame.placed}
    kept = {x for x in now if x.split()[0] in frame.state.covered}
    assert having(seen["squares"], "placed") == set(frame.placed)
    assert having(seen["squares"], "live") == frame.state.live()
    for view in (seen["lists"], seen["matrix"]):
        assert having(view, "covered") == frame.state.covered
        assert having(view, "live") == now - kept
        assert having(view, "kept") == kept - riflemen
        assert having(view, "left") == was - now - riflemen
        assert having(view, "back") == now - was
        assert (having(view, "placed"), having(view, "out")) == (riflemen, riflemen - now)


def check_links(seen, frame, before):
    (up, down, covered), now, was = frame.state, frame.state.listed(), before.listed()
    for x, (*lines, story) in seen["links"].items():
        four = [(x, "up", up), (x, "down", down), (up[x], "down", down), (down[x], "up", up)]
        assert lines == [f"{a.split()[-1]}.{way} → {to[a].split()[-1]}" for a, way, to in four]
        if x in now and x not in was:
            neighbours = {before.U[x].split()[-1], before.D[x].split()[-1]}
            assert story.startswith("Just relinked")
            assert set(re.findall(r"\b[A-Ra-h][A-O1-8]\b", story.split(". ")[1])) == neighbours
        elif x in now:
            assert story.startswith("Set aside" if x.split()[0] in covered else "Linked")
        else:
            assert story.startswith("Just unlinked" if x in was else "Unlinked")


def check_walk(walked, search, item_by_item):
    frames = Paper(*SEARCHES[search]).frames
    if item_by_item:
        frames = [part for frame in frames for part in parts_of(frame)]
    assert [seen["address"] for seen in walked] == [frame.address for frame in frames]
    for seen, frame in zip(walked, frames, strict=True):
        print(frame.address)  # shown on a failure
        assert seen["links"]
        assert not re.search("undefined|NaN|null", seen["arrival"] + seen["outlook"])
        for check in (check_caption, check_marks, check_links):
            check(seen, frame, frame.moves[0].before if frame.moves else frame.state)


@pytest.mark.needs("chromium")
@pytest.mark.parametrize(
    ("search", "item_by_item", "every"),
    [
        *((search, False, 32) for search in SEARCHES),
        ("A1 B3", True, 64),
        *(
            pytest.param(search, item_by_item, 1, marks=pytest.mark.long)
            for search in SEARCHES
            for item_by_item in (False, True)
        ),
    ],
)
def test_every_frame_is_the_papers(visit, search, item_by_item, every):
    walked = visit(*search.split()).evaluate(WALK, {"itemByItem": item_by_item, "every": every})
    check_walk(json.loads(walked), search, item_by_item)


@pytest.mark.needs("firefox-esr")
@pytest.mark.filterwarnings("ignore:.telnetlib. is deprecated")
def test_the_main_path_in_firefox(firefox, written):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def press(*keys):
        typing = firefox.actions.sequence("key", "keyboard")
        for key in keys:
            typing.key_down(key).key_up(key)
        typing.perform()

    firefox.navigate(written("A5", "E2", "--best").as_uri())
    walked = firefox.execute_script(f"return ({WALK})({{ every: 32 }})", script_timeout=120_000)
    check_walk(json.loads(walked), "A5 E2 --best", item_by_item=False)

    firefox.navigate(written().as_uri() + "#step=6")
    find('#compact [data-cell="CG g5"]').click()
    find("#next").click()
    press(ARROW_DOWN, ARROW_DOWN, "m", "i")
    assert firefox.get_url().endswith("#step=6&back=3&item=1&view=matrix")
    press("i")
    assert find("#arrival").text.startswith("Took back c5")
    assert "back between g4 and g6" in find("#links").text
    assert find("#matrix").is_displayed()
    assert len(firefox.find_elements("css selector", "#arrows g")) == 4

    firefox.navigate(written().as_uri() + "#step=64")
    assert eventually(lambda: find("#position").text == "Step 64 of 65")
    press("p")
    assert eventually(lambda: firefox.get_url().endswith("#step=65"))
    assert "a formation" in find("#caption.formation").text
