"""Every page can be read, at every width and in both schemes, when its data is awkward."""

import re
import shutil
from pathlib import Path

import pytest

from chromium import watch_for_trouble
from legibility import illegible
from riflemen.tiling.puzzle import SHIPPED
from support import ROOT, python_bot, riflemen

pytestmark = pytest.mark.slow

ROOMS = ["operating_theatre_east", "operating_theatre_west"]
SHIFTS = [f"night_shift_of_the_emergency_department_team_{end}" for end in "ab"]
PIECES = [f"red_tea_cup{end}" for end in "ABCDEFGHIJKLMN"]
BOTS = [f"invasion-assignment-{end}" for end in ("first", "second", "third")]
CHOICES = [f"nearest_neighbour_then_annealing_{end}" for end in "abcde"]
CASES = [f"field_with_a_wall_of_rocks_across_it_{end}" for end in "abc"]
NAMES = [*ROOMS, *SHIFTS, *PIECES, *BOTS, *CHOICES, *CASES]
NAMES += [f"{piece}#{number}" for piece in PIECES for number in range(1, 200)]

ROTA = f"""{" ".join(ROOMS)} {" ".join(SHIFTS)} | scrubs
{ROOMS[0]} {SHIFTS[0]} scrubs:green
{ROOMS[0]} {SHIFTS[1]} scrubs:ultramarine_blue
{ROOMS[1]} {SHIFTS[0]} scrubs:green
{ROOMS[1]} {SHIFTS[1]} scrubs:green
"""
# Its one rifleman stands on the square that MODE or STEP picks. Some fields make it fail.
BOT = """
width, height, _ = map(int, input().split())
rows = [input() for _ in range(height)]
print("[DATA] positions_examined_in_the_search = 7116252", file=sys.stderr)
if width % {fails} == 1:
    raise ValueError("no_square_is_left_in_" * 5 + " 7116252")
free = [(x, y) for y in range(height) for x in range(width) if rows[y][x] == "."]
pick = ord(os.environ.get("MODE", "a")[-1]) + int(os.environ.get("STEP", {fails}))
print("R %d %d" % free[pick % len(free)])
"""
# Seed 1 passes, seed 2 is lost, and on seed 3 the referee fails.
TURNS = f"""
from riflemen.kit import Lost
LOWER_IS_BETTER = True

def play(player, seed):
    for turn in range(12):
        player.ask("{SHIFTS[0]} 7116252 " * 3)
        player.show(("#" * 150 + "\\n") * 5 if seed == 1 else "{SHIFTS[1]} is 7116252 short")
    if seed == 2:
        raise Lost("{SHIFTS[0]} has 7116252 too many.")
    return -7116252.25 / (seed - 3)
"""
ECHO = "while line := input(): print(line, file=sys.stderr, flush=True); print(line, flush=True)"
FIREBREAK = "-e firebreak/firebreak.py --time-scale 20"
GOOD, STARTER = "firebreak/good.py", "firebreak/starter.py"
INVASION = "-e invasion --time-scale 20"
A, B, C = (f"{name}/main.py" for name in BOTS)
# Each page's command, and the addresses within it to look at.
PAGES = {
    "explain riflemen": ("explain A5 E2 --best", "#step=4", "#step=7&back=1&view=matrix"),
    "explain 13x13": ("explain --size 13", "#step=12"),
    "explain matrix": ("explain rota.dlx --all", "#step=2", "#step=3&back=1&view=lists"),
    "explain tiling": ("explain cups.toml", "#step=3", "#step=3&view=matrix"),
    "explain calendar": ("explain calendar --date 2027-12-25", "#step=3"),
    "tile": ("tile cups.toml", ""),
    "tile calendar": ("tile calendar --date 2027-12-25 --limit 3", ""),
    "hint to lay": ("tile cups.toml --hint", ""),
    "hint to take back": ("tile dominoes.toml --placed .DD./D..d/D..d/.DD. --hint", ""),
    "games, classic": (f"play {A} --test 1-2 --time-scale 20", ""),
    "games, Invasion": (f"play {B} {INVASION} --seeds 1-4", "?game=1", "?game=3"),
    "games, long turns": (
        f"play {CHOICES[0]}.py -e {SHIFTS[0]}.py --time-scale 200 --seeds 1-3",
        *(f"?game={number}" for number in (1, 2, 3)),
    ),
    "games, turn by turn": (f"play {GOOD} {FIREBREAK} --seeds 1-2", ""),
    "comparison": (f"compare {A} {B} {INVASION} --seeds 1-14", ""),
    "comparison of costs": (
        f"compare {STARTER} {GOOD} {FIREBREAK} --seeds 1-5"
        + "".join(f" --set-b {name}=7116252" for name in ("WIDTH", "DEPTH", "STEPS", "TRIES")),
        "",
    ),
    "ranking": (f"rank {A} {B} {C} {INVASION} --seeds 1-6 --no-sandbox", ""),
    "ranking of a class": (f"rank class {INVASION} --test 20-22 --no-sandbox", ""),
    "ranking of costs": (f"rank {STARTER} {GOOD} {FIREBREAK} --seeds 1-2 --no-sandbox", ""),
    "comparison on files": (
        f"compare {A} {B} {INVASION} {' '.join(f'--test {case}.json' for case in CASES)}",
        "",
    ),
    "tuning": (
        f"tune {C} {INVASION} STEP=1000000..9000000 --choose MODE={','.join(CHOICES)}"
        " --trials 6 --seeds 1-2",
        "",
    ),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return with_awkward_files(tmp_path_factory.mktemp("awkward"))


def with_awkward_files(folder):
    shutil.copytree(ROOT / "examples/firebreak", folder / "firebreak")
    (folder / f"{SHIFTS[0]}.py").write_text(TURNS)
    python_bot(folder, ECHO, f"{CHOICES[0]}.py")
    (folder / "rota.dlx").write_text(ROTA)
    cups = (SHIPPED / "draughtboard-4x4.toml").read_text()
    (folder / "cups.toml").write_text(re.sub(r"(?m)^([A-N]) =", r"red_tea_cup\1 =", cups))
    board = "####\\n" * 4
    (folder / "dominoes.toml").write_text(f'board = "{board}"\n[pieces.D]\ncount = 8\nshape = "##"')
    for number, case in enumerate(CASES, 1):
        shutil.copy(ROOT / f"editions/invasion/config/test{number}.json", folder / f"{case}.json")
    for name, fails in zip(BOTS, (3, 2, 1000), strict=True):
        (folder / name).mkdir()
        python_bot(folder / name, BOT.format(fails=fails), "main.py")
    sent = {
        "main.py": (folder / B).read_text(),
        "greedy.py": (ROOT / "editions/invasion/bots/greedy.py").read_text(),
        f"{CHOICES[0]}.pdf": "",
    }
    for number, (name, (file, text)) in enumerate(zip(BOTS, sent.items(), strict=True)):
        (own := folder / f"class/{name}_711625{number}_assignsubmission_file").mkdir(parents=True)
        (own / file).write_text(text)
    return folder


def faults_of(browser, path, address=""):
    with browser.new_page(reduced_motion="reduce") as page:
        trouble = watch_for_trouble(page, path.parent.as_uri())
        page.goto(path.as_uri() + address)
        page.wait_for_function("() => document.body.innerText.length > 100")
        return [*illegible(page, NAMES), *trouble]


@pytest.mark.parametrize("name", PAGES)
def test_it_can_be_read(browser, folder, name):
    command, *addresses = PAGES[name]
    path = Path(folder, f"{name}.html")
    done = riflemen(*command.split(), "-o", path, cwd=folder)
    assert path.exists(), done.stderr
    faults = [fault for address in addresses for fault in faults_of(browser, path, address)]
    assert not faults, "\n".join(faults)


def test_each_students_feedback_can_be_read(browser, folder):
    words = f"rank class {INVASION} --test 1-6,22 --no-sandbox --feedback feedback"
    riflemen(*words.split(), cwd=folder, status=0)
    paths = sorted((folder / "feedback").iterdir())
    assert len(paths) == len(BOTS)
    assert not [fault for path in paths for fault in faults_of(browser, path)]
