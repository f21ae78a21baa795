"""The page that `play -o` writes, on a machine with no Java."""

import re

import pytest
from playwright.sync_api import expect

from boards import captions, marked
from riflemen.invasion import generate, judge
from support import CLASSIC, Family, case, eventually, python_bot, riflemen, riflemen_json
from watching import HOSTILE, NO_JAVA, page_of, played, printed

in_browser = pytest.mark.needs("chromium")
OPENING = case("A3 B5 E1 F7 H6")


@in_browser
@pytest.mark.parametrize(
    ("edition", "title"), [("classic", "Eight Riflemen"), ("invasion", "Eight Riflemen: Invasion")]
)
def test_it_tells_all_of_a_loss_and_a_bots_markup_stays_text(show, tmp_path, edition, title):
    both = f"print({HOSTILE!r}); print({HOSTILE!r}, file=sys.stderr)"
    python_bot(tmp_path, f"{both}; print('R 0 0'); print('bye', end='')", "a & <i>.py")
    arguments = "play", "a & <i>.py", "-e", edition, "--test", "3-4", "-o", "games.html"
    report = riflemen_json(*arguments, cwd=tmp_path, env=NO_JAVA, status=1)
    page = show((tmp_path / "games.html").read_text("utf-8"))
    assert (page.title(), page.inner_text("h1")) == (f"a & <i>.py · {title}", f"a & <i>.py {title}")
    assert page.locator("#games option").all_text_contents() == [
        f"{game['name']} ({game['kind']}): malformed" for game in report["games"]
    ]
    assert page.inner_text("#status") == "Won 0 of 2 played."
    assert page.inner_text("#message") == report["games"][0]["message"]
    assert page.locator("#hints li").all_text_contents() == report["hints"] != []
    assert printed(page) == [HOSTILE, "The referee never read:", "R 0 0", "bye(no line end)"]
    assert page.inner_text("#stderr pre").strip() == HOSTILE
    assert page.locator("body :is(i, img), .line b").count() == 0
    assert page.text_content("#stdin pre").count("\n") > 1
    assert len(captions(page)) == 2, "the best answer stands beside it"


@in_browser
def test_it_opens_on_the_first_loss_and_the_address_keeps_the_game(show):
    answers = ["C8 D4 G2", "C2 D8 G4", "C8 G4"]
    html = page_of(CLASSIC, *(played(CLASSIC, OPENING, *lines.split()) for lines in answers))
    page = show(html)
    assert captions(page) == ["Yours 43.095726 ", "Best 44.141194 "]
    assert marked(page, "placed") == {(2, 6), (3, 0), (6, 4)}
    page.click("#later")
    assert page.inner_text("#message") == "G4 and C8 share a diagonal."
    assert page.url.endswith("?game=3")
    assert page.is_disabled("#later")
    page.click("#first-loss")
    page.click("#earlier")
    page.reload()
    expect(page.locator("#verdict.won")).to_contain_text("is the best possible")
    assert captions(page) == ["Yours 44.141194 "]


@in_browser
def test_on_a_phone_a_traceback_keeps_its_lines_and_nothing_widens_the_page(show):
    stderr = f"Traceback:\n  here\nKeyError: '{'broken' * 20}'\n"
    result = played(CLASSIC, OPENING, "hi", "", ";" * 900, stderr=stderr)
    page = show(page_of(CLASSIC, result), viewport={"width": 360, "height": 740})
    height = "(pre) => pre.scrollHeight / parseFloat(getComputedStyle(pre).lineHeight)"
    assert round(page.locator("#stderr pre").evaluate(height)) == 3
    assert printed(page) == ["hi", "The referee never read:", "(empty line)", ";" * 900]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.slow
def test_the_30_shipped_cases_take_under_1_mb_even_from_a_noisy_bot(tmp_path):
    noise = "import base64; noise = base64.b85encode(os.urandom(9_000)).decode()"
    bot = python_bot(
        tmp_path, f"{noise}; print(noise, file=sys.stderr); print(noise[:9_900], noise, sep='\\n')"
    )
    page = tmp_path / "games.html"
    assert riflemen_json("play", bot, "-e", "invasion", "-o", page, status=1)["failed"] == 30
    assert 500_000 < page.stat().st_size < 1_000_000


def test_a_bad_name_for_the_page_is_refused_before_any_game(tmp_path):
    other = python_bot(tmp_path, "print()", "other.py")
    for name in (other, tmp_path / "absent/games.html"):
        refused = riflemen("play", "reference", "-o", name, status=2)
        assert (refused.stdout, str(name) in refused.stderr) == ("", True)


@in_browser
def test_a_seed_is_shown_beside_the_best_answer_of_the_earlier_runs(show, tmp_path):
    field, env = generate(7), {"RIFLEMEN_HISTORY": str(tmp_path)}
    lines = sorted(
        (f"R {x} {y}" for x, y in field.squares(".")[::9]), key=lambda one: judge(field, one).score
    )
    *_, low, middle, high, highest = {judge(field, one).score: one for one in lines}.items()
    bot, path = python_bot(tmp_path, "print(os.environ['LINE'])"), tmp_path / "games.html"
    for (_, line), scale in ((middle, 1), (low, 1), (highest, 2), (high, 1)):
        arguments = "--seeds", 7, "--set", f"LINE={line}", "--time-scale", scale, "-o", path
        riflemen("play", bot, *arguments, env=env, status=0)
    page = show(path.read_text("utf-8"))
    assert captions(page)[1].startswith(f"Best recorded {middle[0]:,} ")
    assert f"beats the best recorded by {high[0] - middle[0]:,}" in page.inner_text("#verdict")


@in_browser
def test_with_on_save_the_page_compares_with_the_last_answer_that_worked(show, tmp_path):
    field, path = tmp_path / "field.txt", tmp_path / "games.html"
    field.write_text("5 1 0\nU....")
    bot = python_bot(tmp_path, "print('R 1 0')")
    with Family().start(
        "play", bot, "-e", "invasion", "--test", field, "--on-save", "-o", path
    ) as command:
        try:
            assert eventually(path.exists)
            for body in ("1 / 0", "print('R 4 0;')"):
                written = path.read_bytes()
                python_bot(tmp_path, body)
                assert eventually(lambda old=written: path.read_bytes() != old)
        finally:
            command.terminate()
    assert "300 points more, from 100." in show(path.read_text("utf-8")).inner_text("#changes")


def test_the_terminal_names_the_game_that_leaves_most_lying(tmp_path):
    for name, text in (("a", "3 1 0\nU.."), ("b", "5 2 3\nU..#.\n#.###"), ("c", "3 1 1\nU..")):
        (tmp_path / name).write_text(text)
    bot = python_bot(tmp_path, "print('R 1 0' + (';P 2 0' if input()[-1] != '0' else ''))")

    def said(*names):
        tests = (word for name in names for word in ("--test", name))
        shown = riflemen("play", bot, "-e", "invasion", *tests, cwd=tmp_path, status=0).stdout
        return re.findall(".*oints left lying.*", shown)

    assert said("a", "b", "c") == [
        "Most points left lying: b, with 1 free square in no line of fire "
        "(the best is worth 400), 2 posts not used, 1 post shielding nobody."
    ]
    assert said("c") == ["Points left lying: 1 post shielding nobody."]
    assert said("a") == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--command", "true", "--on-save"), "--on-save needs a file to watch"),
        (("reference", "--note", "x"), "--note is kept with a recorded run"),
    ],
)
def test_play_refuses_a_flag_that_would_do_nothing(arguments, words):
    assert words in riflemen("play", *arguments, status=2).stderr
