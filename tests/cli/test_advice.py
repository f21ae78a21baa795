"""A command that a message suggests can be typed as it stands."""

import ast
import re
import shlex

import pytest

from riflemen.cli.main import COMMANDS, build_parser
from support import COMMAND, ROOT, riflemen, run_to_url

pytestmark = pytest.mark.posix
SUGGESTION = re.compile(rf"riflemen ((?:{'|'.join(COMMANDS)}) [^`\n]*)")


@pytest.mark.parametrize(
    ("words", "suggested"),
    [
        ("init -e invasion 'my bot.py'", {"play"}),
        ("certify greedy", {"play"}),
        ("certify one_line --set A=1", {"play"}),
        ("compare top_left greedy", {"play"}),
        ("play greedy --seeds 1-2 --time-scale 20 --set A=1", {"watch"}),
        ("play post_on_a_rock --seeds 1-2 --time-scale 3", {"play"}),
        ("play --command 'echo nonsense' --test 1-2", {"play"}),
        ("tune greedy N=1..2 --seeds 1 --trials 1 -e invasion", {"compare"}),
    ],
)
@pytest.mark.slow
def test_what_a_command_suggests_is_not_refused(tmp_path, words, suggested):
    where = {"cwd": tmp_path, "env": {"RIFLEMEN_HISTORY": str(tmp_path)}}
    result = riflemen(*shlex.split(words), **where)
    found = map(shlex.split, SUGGESTION.findall(result.stdout + result.stderr))
    by_command = {advice[0]: advice for advice in found}
    assert by_command.keys() == suggested
    for name, advice in by_command.items():
        if name == "watch":
            assert "Eight Riflemen" in run_to_url([*COMMAND, *advice], tmp_path)
        else:
            assert riflemen(*advice, **where).returncode in (0, 1)


@pytest.mark.slow
def test_a_bot_of_the_other_edition_is_sent_to_a_command_that_takes_it():
    bot = ROOT / "editions/invasion/bots/greedy.py"
    [advice] = re.findall(r"`riflemen ([^`]*)`", " ".join(riflemen("certify", bot).stdout.split()))
    riflemen(*advice.split(), bot, "--test", "1", status=0)


def quoted_commands():
    """Those that stand whole in a string of the source: in `backquotes`, or as a help's example."""
    for path in sorted((ROOT / "src/riflemen").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                quoted = re.findall(r"`riflemen (\w+ [^`{]*)`", node.value)
                yield from quoted + re.findall(r"^  riflemen (\w+ [^>|\n]*)\n", node.value, re.M)


def test_the_parser_takes_every_command_that_the_source_quotes():
    lines = set(quoted_commands())
    assert len(lines) > 30
    for line in lines:
        name, *words = shlex.split(line, comments=True)
        if words != ["--help"]:
            build_parser(name).parse_intermixed_args(words)
