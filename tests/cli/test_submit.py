import pytest

from support import python_bot, riflemen, riflemen_json


@pytest.mark.parametrize(("bot", "edition"), [("top_left", "classic"), ("greedy", "invasion")])
def test_it_counts_what_play_finds_on_the_validators(bot, edition):
    played = riflemen_json("play", bot, "-e", edition)["games"]
    assert [game["kind"] for game in played] == ["test", "validator"] * (len(played) // 2)
    report = riflemen_json("submit", bot, "-e", edition)
    passed = sum(game["verdict"] == "accepted" for game in played[1::2])
    assert [game["name"] for game in report["games"]] == [game["name"] for game in played[1::2]]
    assert (report["passed"], report["percent"]) == (passed, int(100 * passed / len(played[1::2])))
    assert report.get("score", 0) == sum(game.get("score", 0) for game in played[1::2])


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_it_hides_the_input_and_the_answer(tmp_path, flags):
    bot = python_bot(tmp_path, "sys.stderr.write('LEAK'); print('LEAK', input())")
    result = riflemen("submit", bot, *flags, status=1)
    assert "LEAK" not in result.stdout + result.stderr
    assert '"percent": 0' in result.stdout if flags else "\n0%: passed 0 of" in result.stdout
