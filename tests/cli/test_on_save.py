import signal
from itertools import takewhile

import pytest

from support import Family, eventually, riflemen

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
    assert eventually(lambda: not family.alive())


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["--command", "echo"], "needs a file"), (["reference", "--test", "99"], "no case 99")],
)
def test_what_no_save_can_mend_ends_the_command(arguments, reason):
    assert reason in riflemen("play", *arguments, "--on-save", status=2).stderr
