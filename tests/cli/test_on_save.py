import signal
from itertools import takewhile

import pytest

from support import Family, riflemen

LAST = ("--opening", "A4 B6 C8 D2 E7 F1 G3")


def until_it_waits(process):
    return "".join(takewhile(lambda line: "to play again" not in line, process.stderr))


@pytest.mark.posix
@pytest.mark.needs("gcc")
def test_each_save_plays_again_even_after_a_compile_error(tmp_path):
    bot, draft, family = tmp_path / "bot.c", tmp_path / "bot.c~", Family()
    bot.write_text('int puts(const char *); int main(void) { puts("H4"); }')
    with family.start("play", "bot.c", *LAST, "--on-save", cwd=tmp_path) as process:
        try:
            until_it_waits(process)
            draft.write_text(bot.read_text().replace("H4", "H5"))
            bot.write_text("int main(void) { oops }")
            assert "bot.c does not compile" in until_it_waits(process)
            draft.replace(bot)  # as many editors save
            until_it_waits(process)
        finally:
            process.send_signal(signal.SIGINT)
        counts = [line for line in process.stdout if line.startswith("Won")]
    assert counts == ["Won 0 of 1 game; 1 illegal.\n", "Won 1 of 1 game.\n"]
    assert process.returncode == 130
    assert family.has_ended()


@pytest.mark.posix
def test_a_helper_that_is_written_or_saved_plays_the_bot_again(tmp_path):
    (tmp_path / "bot.py").write_text("import brain")
    saves = [("brain.py", "import move"), ("move.py", "print('H4')"), ("move.py", "print('H5')")]
    with Family().start("play", "bot.py", *LAST, "--on-save", cwd=tmp_path) as process:
        try:
            until_it_waits(process)
            for name, text in saves:
                (tmp_path / name).write_text(text)
                until_it_waits(process)
        finally:
            process.send_signal(signal.SIGINT)
        ends = [line.split()[-1] for line in process.stdout if line.startswith("Won")]
    assert ends == ["crashed.", "crashed.", "illegal.", "game."]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["--command", "echo"], "needs a file"), (["reference", "--test", "99"], "no case 99")],
)
def test_what_no_save_can_mend_ends_the_command(arguments, reason):
    assert reason in riflemen("play", *arguments, "--on-save", status=2).stderr
