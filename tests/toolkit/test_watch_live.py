"""What `riflemen watch` plays while its page is open: more cases, and the bot after a save."""

import os
import shutil
import signal

import pytest
from playwright.sync_api import expect

from riflemen.invasion import generate, judge
from support import ROOT, Family, eventually, needs_java, python_bot, riflemen_json
from watching import PATIENCE, get, listing, new_page, watching

pytestmark = needs_java
OPENINGS = ("--opening", "A3 B5 E1 F7 H6", "--opening", "B5 A3 E1 F7 H6")


def verdicts(found):
    return [game.get("verdict") for game in found["games"]]


def save_by_renaming(path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


def leave_out_the_player(page):
    """It only costs time."""
    page.route("**/player.html", lambda route: route.fulfill(body=""))


def c_bot(*squares):
    return "#include <stdio.h>\nint main() {" + "".join(f'puts("{s}");' for s in squares) + "}"


@pytest.mark.needs("chromium", "gcc")
def test_a_save_plays_the_same_game_again_and_a_compile_error_is_shown(browser, tmp_path):
    bot = tmp_path / "bot.c"
    bot.write_text(c_bot("hello", "C8", "D4", "G2"))
    with watching(bot, *OPENINGS) as (command, url), new_page(browser, url) as page:
        leave_out_the_player(page)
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
        assert not any(map(page.is_visible, ("#error", "#hints", ".outdated")))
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
    with watching(bot, *OPENINGS[:2]) as (command, url):
        listing(url, lambda found: verdicts(found) == ["accepted"])
    assert "malformed" in command.said, "the first build was of the text before the save"


def test_it_opens_on_the_first_loss_and_comes_to_the_hint_of_play(tmp_path):
    played = riflemen_json("play", "chebyshev", status=1)
    expected = [game["verdict"] for game in played["games"]]
    bot = shutil.copy(ROOT / "bots/suboptimal/chebyshev.py", tmp_path)
    with watching(bot) as (command, url):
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
        watching(bot, "--seeds", "1-4", "--time-scale", 12) as (command, url),
        new_page(browser, url) as page,
    ):
        assert verdicts(listing(url)) == ["accepted", None, None, None]
        leave_out_the_player(page)
        page.goto(f"{url}?game=4", wait_until="commit")
        expect(page.locator("#waiting")).to_have_text("Playing seed 4…")
        gate.with_suffix(".shut").unlink()
        score = judge(generate(4), answer).score
        expect(page.locator("#verdict h2")).to_contain_text(f"score {score:,}")
        expect(page.locator("#games option").last).to_have_text(f"seed 4: score {score:,}")
        assert page.inner_text("#stdout .line") == answer
        assert page.evaluate("document.documentElement.scrollWidth") == 500
        games = listing(url, lambda found: not found["is_busy"])["games"]
        assert games[3]["version"] < games[2]["version"]
    assert command.returncode == 0


@pytest.mark.posix
@pytest.mark.parametrize("is_playing", [False, True], ids=["idle", "playing"])
def test_sigterm_leaves_no_temporary_folder_and_no_process(tmp_path, is_playing):
    bot, temporary = python_bot(tmp_path, "print('oops')"), tmp_path / "temporary"
    temporary.mkdir()
    family = Family()
    family.env["TMPDIR"] = str(temporary)
    with family.start("watch", bot, *OPENINGS[:2], "--time-scale", 12, "--no-browser") as command:
        try:
            assert command.stdout.readline().startswith("http://")
            if is_playing:
                python_bot(tmp_path, "subprocess.run(['sleep', '61'])")
                assert eventually(lambda: family.alive("sleep 61"), PATIENCE)
            assert any(temporary.glob("riflemen-*"))
        finally:
            command.terminate()
        assert "Traceback" not in command.communicate(timeout=PATIENCE)[1]
    assert command.returncode == -signal.SIGTERM
    assert list(temporary.iterdir()) == []
    assert eventually(lambda: not family.alive())
