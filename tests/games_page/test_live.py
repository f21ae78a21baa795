"""What `riflemen watch` plays while its page is open: more cases, and the bot after a save."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from boards import captions, marked, surface, view_box
from chromium import watch_for_trouble
from riflemen.invasion import generate, judge
from riflemen.kit.case_files import read_case
from support import (
    INVASION,
    ROOT,
    eventually,
    python_bot,
    riflemen,
    riflemen_json,
)
from watching import NO_JAVA, get, listing, new_page, watching

PYTHON = ("--engine", "python")
OPENINGS = ("--opening", "A3 B5 E1 F7 H6", "--opening", "B5 A3 E1 F7 H6")


def verdicts(found):
    return [game.get("verdict") for game in found["games"]]


def save_by_renaming(path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


def c_bot(*squares):
    return "#include <stdio.h>\nint main() {" + "".join(f'puts("{s}");' for s in squares) + "}"


@pytest.mark.needs("chromium", "gcc")
def test_a_save_plays_the_same_game_again_and_a_compile_error_is_shown(browser, tmp_path):
    bot = tmp_path / "bot.c"
    bot.write_text(c_bot("hello", "C8", "D4", "G2"))
    with watching(bot, *PYTHON, *OPENINGS) as (command, url), new_page(browser, url) as page:
        page.goto(url)
        expect(page.locator("#hints")).to_contain_text("It prints debug text on stdout.")
        page.select_option("#games", "2")

        bot.write_text('#error "<b>not yet</b>"\n')
        expect(page.locator("#error")).to_contain_text("<b>not yet</b>")
        expect(page.locator("main")).to_have_class("outdated")

        save_by_renaming(bot, c_bot("C8", "D4", "G2"))
        expect(page.locator("#status")).to_have_text("Won 2 of 2 played.")
        expect(page.locator("#verdict")).to_contain_text("is the best possible")
        assert page.text_content("#stdin pre").split()[1] == "B5"
        assert not any(map(page.is_visible, ("#error", "#hints", ".outdated", "#notice")))
        first, second = listing(url)["games"]
        assert second["version"] < first["version"], "the game that is looked at comes first"
    assert "bot.c does not compile" in command.said
    assert command.returncode == 0, "the losses were the old bot's"


@pytest.mark.needs("gcc")
def test_a_save_during_the_first_build_counts(tmp_path, monkeypatch):
    bot, mended, compiler = (tmp_path / name for name in ("bot.c", "mended.c", "gcc"))
    bot.write_text(c_bot(tmp_path.name))
    mended.write_text(c_bot("C8", "D4", "G2"))
    save = f"case $* in *bot.exe*) ! test -e '{mended}' || mv '{mended}' '{bot}';; esac"
    compiler.write_text(f'#!/bin/sh\n{save}\nexec {shutil.which("gcc")} "$@"\n')
    compiler.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with watching(bot, *PYTHON, *OPENINGS[:2]) as (command, url):
        listing(url, lambda found: verdicts(found) == ["accepted"])
    assert "malformed" in command.said, "the first build was of the text before the save"


@pytest.mark.slow
def test_it_opens_on_the_first_loss_and_comes_to_the_hint_of_play(tmp_path):
    played = riflemen_json("play", "chebyshev", status=1)
    expected = [game["verdict"] for game in played["games"]]
    bot = shutil.copy(ROOT / "bots/suboptimal/chebyshev.py", tmp_path)
    with watching(bot, *PYTHON) as (command, url):
        found = listing(url, lambda found: found["hints"] and not found["is_busy"])
        assert found["start"] == expected.index("suboptimal")
        assert found["hints"] == played["hints"]
        count = verdicts(found).index(None)
        assert verdicts(found)[:count] == expected[:count]
        assert [game["kind"] for game in found["games"]] == [g["kind"] for g in played["games"]]

        get(url, f"/news/{len(expected)}.json")  # as a page does when the last one is picked
        found = listing(url, lambda found: verdicts(found)[-1])
        assert verdicts(found)[count:] == [None] * (len(expected) - count - 1) + expected[-1:]
    assert command.returncode == 1


@pytest.mark.needs("chromium")
def test_invasion_opens_after_one_game_and_plays_the_picked_one_next(browser, tmp_path):
    gate, answer = tmp_path / "gate", ";" * 9_000
    bot = python_bot(
        tmp_path,
        f"""
        while os.path.exists({str(gate)!r} + ".shut"): time.sleep(0.01)
        if not os.path.exists({str(gate)!r}):
            open({str(gate)!r}, "w"), open({str(gate)!r} + ".shut", "w")
        print({answer!r})
        """,
    )
    with (
        watching(bot, *PYTHON, "--seeds", "1-4", "--time-scale", 40) as (command, url),
        new_page(browser, url) as page,
    ):
        assert verdicts(listing(url)) == ["accepted", None, None, None]
        page.goto(f"{url}?game=4", wait_until="commit")
        expect(page.locator("#waiting")).to_have_text("Playing seed 4…")
        gate.with_suffix(".shut").unlink()
        score = judge(generate(4), answer).score
        expect(page.locator("#headline")).to_contain_text(f"score {score:,}")
        expect(page.locator("#games option").last).to_have_text(f"seed 4: score {score:,}")
        assert page.inner_text("#stdout .line") == answer
        assert page.evaluate("document.documentElement.scrollWidth") == 500
        games = listing(url, lambda found: not found["is_busy"])["games"]
        assert games[3]["version"] < games[2]["version"]
    assert command.returncode == 0


@pytest.mark.needs("chromium")
def test_with_no_java_a_save_keeps_the_zoom_and_shows_what_changed(browser, tmp_path):
    field = read_case(INVASION.folder(ROOT) / "config/test3.json", INVASION).test_in
    field = INVASION.parse(field)
    old, new = (max(field.squares(".")), min(field.squares(".")))
    before, after = (f"R {x} {y}" for x, y in (old, new))
    bot = python_bot(tmp_path, f"print({before!r})")
    with (
        watching(bot, "-e", "invasion", "--test", 3, env=NO_JAVA) as (command, url),
        new_page(browser, url) as page,
    ):
        page.goto(url)
        needs = page.inner_text("#notice")
        assert needs.startswith("CodinGame's own viewer needs JDK 17 or newer, and Maven")
        page.get_by_title("Zoom in").click()
        zoomed = view_box(page)
        assert zoomed[2] < field.width
        assert not page.is_visible("#changes")

        python_bot(tmp_path, f"print({after!r}) ")
        scores = [judge(field, line).score for line in (before, after)]
        changes = page.locator("#changes")
        expect(changes).to_contain_text(f"{abs(scores[1] - scores[0]):,} points")
        expect(changes).to_contain_text("New: 1 rifleman and 0 posts. Gone: 1 rifleman and 0")
        page.get_by_text("Show what changed").click()
        assert captions(page)[1].startswith(f"Before the save {scores[0]:,}")
        assert [marked(page, "changed", side) for side in (0, 1)] == [{new}, {old}]
        assert view_box(page) == zoomed
    assert needs in command.said
    assert command.returncode == 0


@pytest.mark.needs("chromium")
def test_with_no_java_the_classic_page_has_its_boards_and_says_when_watch_stops(browser):
    with browser.new_page() as page:
        with watching("first_found", *OPENINGS, env=NO_JAVA) as (command, url):
            trouble = watch_for_trouble(page, url)
            page.goto(url)
            expect(page.locator("#verdict")).to_contain_text("but the best is")
            assert (captions(page), trouble) == (["Yours 43.095726 ", "Best 44.141194 "], [])
        expect(page.locator("#status")).to_contain_text("riflemen watch has stopped")
    assert command.returncode == 1


@pytest.mark.slow
def test_two_run_at_once_but_not_on_one_port():
    with watching("reference", *PYTHON, *OPENINGS) as (_, url):
        taken = riflemen("watch", "reference", "--port", urlsplit(url).port, status=2)
        assert "cannot listen on port" in taken.stderr
        with watching("reference", *PYTHON, *OPENINGS) as (_, other):
            assert (get(url, "/").status, get(other, "/").status) == (200, 200)


@pytest.mark.needs("gcc")
def test_a_compiler_that_fails_after_a_save_does_not_stop_it(tmp_path):
    tools, bot = tmp_path / "tools", tmp_path / "bot.c"
    tools.mkdir()
    for name in ("gcc", "as", "ld"):
        (tools / name).symlink_to(shutil.which(name))
    bot.write_text(c_bot("C8", "D4", "G2"))
    with watching(bot, *PYTHON, *OPENINGS, env={"PATH": str(tools)}) as (_, url):
        (tools / "gcc").unlink()
        bot.write_text(c_bot(tmp_path.name))
        assert "gcc" in listing(url, lambda found: found["error"])["error"]


@pytest.mark.needs("chromium", "gcc")
def test_a_bot_that_does_not_compile_waits_and_its_error_is_always_in_view(browser, tmp_path):
    bot = tmp_path / "bot.c"
    bot.write_text("#error at the start\n")
    with watching(bot, *PYTHON, *OPENINGS) as (command, url), new_page(browser, url) as page:
        page.set_viewport_size({"width": 500, "height": 400})
        page.goto(url)
        expect(page.locator("#error")).to_contain_text("at the start")
        bot.write_text(c_bot("C2", "D8", "G4"))
        expect(page.locator("#status")).to_have_text("Won 0 of 2 played.")
        page.locator("#stdin").scroll_into_view_if_needed()
        bot.write_text("#error again\n")
        expect(page.locator("#error")).to_contain_text("again")
        assert page.evaluate("scrollY") > 400
        expect(page.locator("#error")).to_be_in_viewport(ratio=1, timeout=5000)
    assert command.returncode == 1


@pytest.mark.needs("gcc")
def test_a_bot_that_never_compiled_is_bad_input(tmp_path):
    (tmp_path / "bot.c").write_text("#error never\n")
    with watching(tmp_path / "bot.c", *PYTHON) as (command, url):
        assert "never" in listing(url)["error"]
    assert (command.returncode, "bot.c does not compile" in command.said) == (2, True)


@pytest.mark.needs("chromium")
def test_edits_outlive_a_restart_and_a_mend_is_compared_with_what_last_worked(browser, tmp_path):
    field = tmp_path / "field.txt"
    field.write_text("40 1 1\nU" + "." * 39)
    bot = python_bot(tmp_path, "print('R 1 0')")
    arguments = bot, *PYTHON, "-e", "invasion", "--test", field, "--time-scale", 20
    with browser.new_page() as page:
        with watching(*arguments) as (_, url):
            page.goto(url)
            page.get_by_title("Zoom in").click()
            page.get_by_label("Post", exact=True).check()
            surface(page).click()
            edited = page.input_value("#answer-line"), view_box(page)
            assert edited[0].startswith("R 1 0;P ")
            page.evaluate("window.isOld = true")
        with watching(*arguments, "--port", urlsplit(url).port):
            page.wait_for_function("!window.isOld && document.querySelector('.zoomed')")
            assert (page.input_value("#answer-line"), view_box(page)) == edited
            python_bot(tmp_path, "1 / 0")
            expect(page.locator("#changes")).to_contain_text("fails. That one scored 100.")
            python_bot(tmp_path, "print('R 4 0') ")
            expect(page.locator("#changes")).to_contain_text("300 points more, from 100.")
            assert page.inner_text("#changes h2") == "Since the last answer that worked"


@pytest.mark.slow
def test_a_save_stops_the_game_that_is_being_played(tmp_path):
    started = tmp_path / "started"
    bot = python_bot(tmp_path, "print('C8\\nD4\\nG2')")
    with watching(bot, *PYTHON, *OPENINGS[:2], "--time-scale", 1000) as (_, url):
        python_bot(tmp_path, f"open({str(started)!r}, 'w'); time.sleep(1000)")
        assert eventually(started.exists)
        python_bot(tmp_path, "print('oops\\n' * 3)")
        listing(url, lambda found: verdicts(found) == ["malformed"])
