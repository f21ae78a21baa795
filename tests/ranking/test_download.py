"""A class's download, as Moodle, Canvas and GitHub Classroom make it: one right row a student."""

import csv
import io
import json
import shlex
import stat
import tarfile
import unicodedata
import zipfile

import pytest

from riflemen.errors import InputError
from riflemen.workbench.ranking import archives
from riflemen.workbench.ranking.archives import Entry, Unpacked, open_download
from riflemen.workbench.ranking.layouts import sort_by_student
from riflemen.workbench.ranking.main_file import find_main
from support import riflemen, riflemen_json

pytestmark = pytest.mark.posix

# The score is the number that the bot prints, so it shows whose file played.
GAME = """
def play(player, seed):
    [answer] = player.ask(str(seed))
    return int(answer)
"""
FLAGS = ("-e", "game.py", "--seeds", "1", "--time-scale", "20")
WRONG = "input()\nprint(999)\n"
NAMES = ["Ana Pérez", "Zoë O'Brien", "李 明", "Jean-Luc Müller", "Sam Lee", "Sam Lee", "=Eve"]


def bot(score):
    return f"input()\nprint({score})\n"


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, links=()):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, target in links:
            info = tarfile.TarInfo(name)
            info.type, info.linkname = tarfile.SYMTYPE, target
            archive.addfile(info)
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def submission(n):
    """The files of student n, and the score that they earn or the cause of their row."""
    with_helper = {"main.py": "import helper\ninput()\nprint(helper.N)", "helper.py": f"N = {n}"}
    project = {
        "my bot/src/player.py": bot(n),
        "my bot/tests/test_player.py": WRONG,
        "my bot/.venv/lib/main.py": WRONG,
        "my bot/src/player.py~": WRONG,
        "__MACOSX/my bot/src/._player.py": b"\0\5",
    }
    oddities = {
        1: (with_helper, n),
        2: ({"bot.py": "import helper\ninput()\nprint(helper.N)"}, "crashed"),
        3: ({"work.zip": zipped(project)}, n),
        4: ({"bot (1).py": bot(n), "report.pdf": "%PDF"}, n),
        5: ({"report.pdf": "%PDF"}, "no bot: there is no source file, only report.pdf"),
        6: ({"first.py": bot(n), "second.py": WRONG}, "no clear main file among first.py, second"),
        7: ({"work.zip": zipped(project)[:-40]}, "cannot unpack work.zip: it is damaged"),
        8: ({"a.zip": zipped({"b.tar.gz": tarred({"./x/ai.py": bot(n)})})}, n),
        9: ({"BOT.PY": bot(n).replace("\n", "\r\n").encode("utf-16")}, n),
        10: ({"bot.py": ""}, "bot.py is empty"),
        11: ({"bot.py": bot(n), "test_bot.py": "import bot", "run.sh": "python3 bot.py"}, n),
        12: ({"bot.py": bot(n), "bot.zip": zipped({"bot.py": bot(n)})}, n),
        13: (with_helper, n),
        14: ({"bot.py": "def f(:"}, "crashed"),
        15: ({"stratégie.sh": f"read x\necho {n}"}, n),
    }
    return oddities.get(n, ({"bot.py": bot(n)}, n))


def moodle(n, name, file):
    return f"{name}_{1000 + n}_assignsubmission_file{'_' * (n % 2)}/{file}", name, str(1000 + n)


def moodle_flat(n, name, file):
    return f"{name}_{1000 + n}_assignsubmission_file_{file}", name, str(1000 + n)


def canvas(n, name, file):
    name = "".join(filter(str.isalnum, name.lower()))
    file = file.replace(".py", "-1.py") if n == 13 else file  # it was sent twice
    number = 100 * n + len(file)
    return f"{name}_{'LATE_' * (n % 3 == 0)}{1000 + n}_{number}_{file}", name, str(1000 + n)


def github(n, name, file):
    return f"hw-2-submissions/hw-2-user-{n}/{file}", f"user-{n}", None


def plain(n, name, file):
    return f"class/{name} {n}/{file}", f"{name} {n}", None


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.slow
@pytest.mark.needs("bwrap")
@pytest.mark.parametrize("layout", [moodle, moodle_flat, canvas, github, plain])
@pytest.mark.parametrize("form", ["download.zip", "download"])
def test_a_class_of_thirty(tmp_path, layout, form):
    files, expected = {".DS_Store": ""}, {}
    for n in range(1, 31):
        own, outcome = submission(n)
        for file, content in own.items():
            path, *student = layout(n, NAMES[n % len(NAMES)], file)
            files[path], expected[*student] = content, outcome
    write(tmp_path, {"game.py": GAME, "download.zip": zipped(files)})
    before = everything(write(tmp_path / "download", files))
    result = riflemen("rank", form, *FLAGS, "--json", "-o", "marks.csv", cwd=tmp_path, status=0)

    rows = json.loads(result.stdout)["bots"]
    assert (len(rows), {(row["name"], row["id"]) for row in rows}) == (30, set(expected))
    for row in rows:
        outcome = expected[row["name"], row["id"]]
        if isinstance(outcome, int):
            assert (row["score"], row["error"]) == (outcome, None)
            assert any(row["bot"].startswith(path) for path in files)
        elif outcome == "crashed":
            assert [game["verdict"] for game in row["games"]] == [outcome]
        else:
            assert row["error"].startswith(outcome)
            assert f"cannot play: {outcome}" in result.stderr
    assert "bot.py plays, and not run.sh" in result.stderr
    assert (result.stderr.count("--main NAME settles it"), "--main" in result.stdout) == (1, False)
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = [(m["name"].removeprefix("'"), m["id"], m["score"]) for m in csv.DictReader(file)]
    assert marks == [(r["name"], r["id"] or "", str(r["score"] or "")) for r in rows]
    assert everything(tmp_path / "download") == before


def students(*paths, folder_name="download"):
    entries = [Entry(tuple(path.split("/")), path, io.BytesIO) for path in paths]
    found, strays = sort_by_student(entries, folder_name)
    own = {s.student: ["/".join(entry.parts) for entry in s.entries] for s in found}
    return {**own, **dict.fromkeys(strays, "stray")}


@pytest.mark.parametrize(
    "expected",
    [
        {  # Moodle: online text, a group, the default group, and the teacher's own sheet
            "Al B_7_assignsubmission_file/a_1.py": (("Al B", "7"), "a_1.py"),
            "Al B_7_assignsubmission_onlinetext/onlinetext.html": (
                ("Al B", "7"),
                "onlinetext.html",
            ),
            "Team 2_31_assignsubmission_file_a_1_2_b.py": (("Team 2", "31"), "a_1_2_b.py"),
            "Default group_assignsubmission_file/a.c": (("Default group", None), "a.c"),
            "notes.txt": None,
        },
        {  # Canvas
            "team1_12_345_7_8_bot.py": (("team1", "12"), "7_8_bot.py"),
            "lee_LATE_13_text.html": (("lee", "13"), "text.html"),
            "anon_aB3x9_346_bot-2.py": (("anon_aB3x9", "anon_aB3x9"), "bot.py"),
            "LATE_anon_Zz1_347_a-3.tar.gz": (("anon_Zz1", "anon_Zz1"), "a.tar.gz"),
            "kim_14_348_bot.py": (("kim", "14"), "bot.py"),
            "kim_14_349_bot-1.py": (("kim", "14"), "bot-1.py"),
        },
        {  # a file each, with names that only look like Canvas's
            "hw_1_2_ana.py": (("hw_1_2_ana", None), "hw_1_2_ana.py"),
            "hw_1_2_bob.py": (("hw_1_2_bob", None), "hw_1_2_bob.py"),
        },
        {
            "wrapper/j.smith.py": (("j.smith", None), "j.smith.py"),
            "wrapper/j.smith (1).pdf": (("j.smith", None), "j.smith (1).pdf"),
            "wrapper/kim.tar.gz": (("kim", None), "kim.tar.gz"),
            "wrapper/lee.pdf": (("lee", None), "lee.pdf"),
            "wrapper/marks.csv": None,
        },
        {"lab-1-ann-b/.git": (("ann-b", None), ".git"), "lab-1-al/.git": (("al", None), ".git")},
        {"ana/main.py": (("ana", None), "main.py"), "ana/lib.py": (("ana", None), "lib.py")},
    ],
)
def test_whose_file_is_which(expected):
    wanted = {path: "stray" for path, place in expected.items() if place is None}
    for student, file in filter(None, expected.values()):
        wanted.setdefault(student, []).append(file)
    assert students(*expected) == wanted


def files_by_student(download):
    with open_download(download) as entries:
        found, strays = sort_by_student(entries, download.name)
    return {s.student.name: [entry.parts[-1] for entry in s.entries] for s in found}, strays


def test_canvas_numbers_are_kept_where_the_student_wrote_them(tmp_path):
    files = {"kim_1_5_lab-3.c": '#include "lab-3.h"', "kim_1_6_lab-3.h": "", "kim_1_7_x-1.h": ""}
    assert files_by_student(write(tmp_path, files)) == ({"kim": ["lab-3.c", "lab-3.h", "x.h"]}, [])


def test_the_zip_beside_its_unpacked_files_is_no_student(tmp_path):
    files = {f"{name}_assignsubmission_file_a.py": "" for name in ("Al_1", "Bo_2", "Cy_3")}
    write(tmp_path, {**files, "course.zip": zipped(files), "late.zip": zipped({"a.py": ""})})
    found, strays = files_by_student(tmp_path)
    assert (list(found), strays) == (["Al", "Bo", "Cy", "late"], ["course.zip"])


def test_a_sheet_beside_the_class_does_not_make_it_one_student(tmp_path):
    write(tmp_path, {"class/ana/a.py": "", "class/bob/a.py": "", "marks.xlsx": ""})
    assert list(files_by_student(tmp_path)[0]) == ["ana", "bob"]


def test_a_pattern_that_misses_a_student_is_pointed_out(tmp_path):
    files = {"ana/bot.py": bot(1), "bob/bot.py": bot(2), "cem/bot.zip": zipped({"a.py": bot(3)})}
    write(write(tmp_path, {"game.py": GAME}) / "class", files)
    flags = [*FLAGS, "--no-sandbox"]
    said = riflemen("rank", "class/ana/bot.py", "class/bob/bot.py", *flags, cwd=tmp_path).stderr
    assert "no bot in 1 folder of class, such as cem. Name class itself" in said
    assert len(riflemen_json("rank", "class", *flags, cwd=tmp_path)["bots"]) == 3


@pytest.mark.needs("node")
def test_a_file_that_the_bot_cannot_have_is_named(tmp_path):
    files = {
        "ana/bot.py": "import ai\nopen('weights.txt')",
        "ana/ai.py": "",
        "ana/weights.txt": "",
        "ana/notes.txt": "",
        "bob/index.js": "require('./ai')",
        "bob/ai.js": "",
    }
    write(write(tmp_path, {"game.py": GAME}) / "class", files)
    rows = riflemen_json("rank", "class", *FLAGS, "--no-sandbox", cwd=tmp_path)["bots"]
    assert [note.partition(",")[0] for row in rows for note in row["notes"]] == [
        "the bot plays without weights.txt",
        "the bot plays without ai.js",
    ]


def main_of(tmp_path, files, *wanted):
    origins = {write(tmp_path, files) / name: f"Ana_1/{name}" for name in files}
    try:
        path, doubt = find_main(tmp_path, origins, wanted)
    except InputError as error:
        return str(error)
    return path.relative_to(tmp_path).as_posix() + (doubt and f": {doubt}")


GUARDED = "def f(): input()\nif __name__ == '__main__': f()"
C_MAIN = '#include "ai.h"\nint main() { scanf("%d"); }'


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"go.py": "from lib.ai import f", "lib/ai.py": "input()", "setup.py": ""}, "go.py"),
        ({"ai.c": "int f();", "x.c": C_MAIN, "ai_test.c": C_MAIN + " "}, "x.c"),
        ({"src/main.rs": "mod ai;\nfn main() {}", "src/ai.rs": "", "build.rs": ""}, "src/main.rs"),
        ({"Player.java": "void main(", "PlayerTest.java": "void main( "}, "Player.java"),
        ({"test_bot.py": bot(1)}, "test_bot.py"),
        (
            {"test_bot.py": "import bot"},
            "no bot: there are only tests and build files, test_bot.py",
        ),
        ({"bot.py": bot(1), "bot (1).py": bot(1)}, "bot.py"),
        ({"bot.py": bot(1), "bot (1).py": bot(2)}, "no clear main file among bot.py, bot (1).py"),
        ({"bot.py": bot(1), "main.cpp": C_MAIN}, "no clear main file among bot.py, main.cpp"),
        ({"a/bot.py": bot(1), "b/bot.py": bot(2)}, "no clear main file among a/bot.py, b/bot.py"),
        ({"ai.py": bot(1), "old/bot.py": bot(2)}, "ai.py: ai.py plays, and not old/bot.py"),
        ({"ai.py": bot(1), "plot.py": "show()"}, "ai.py: ai.py plays, and not plot.py"),
        (
            {"bot.py": GUARDED, "bot_plot.py": "import bot"},
            "bot.py: bot.py plays, and not bot_plot",
        ),
        ({"bot.py": GUARDED, "main.py": "import bot"}, "main.py: main.py plays, and not bot.py"),
        (
            {"a/m.py": "import h", "a/h.py": bot(1), "b/m.py": "import h", "b/h.py": bot(2)},
            "no clear main file among a/m.py, b/m.py",
        ),
        ({"ai.py": bot(1), "env/pyvenv.cfg": "", "env/bin/tool.py": bot(2)}, "ai.py"),
        ({}, "no bot: there is no file"),
    ],
)
def test_the_main_file(tmp_path, files, expected):
    found = main_of(tmp_path, files)
    assert found.startswith(expected) if ":" in expected else found == expected


def test_main_settles_it(tmp_path):
    files = {"a/one.py": bot(1), "b/two.py": bot(2)}
    for name in ("two.py", "TWO", "b/two.py", "Ana_1/b/two.py"):
        assert main_of(tmp_path, files, "other.py", name) == "b/two.py"
    assert main_of(tmp_path, files, "wo.py").startswith("no clear main file")
    assert (
        main_of(tmp_path, {"c.py": bot(1)}, "two.py") == "c.py: there is no two.py, so c.py plays"
    )


def unpack(tmp_path, files):
    (folder := tmp_path / "inside" / "own").mkdir(parents=True)
    (path := tmp_path / "download.zip").write_bytes(zipped(files))
    with open_download(path) as entries:
        return Unpacked(entries, folder)


def test_no_path_and_no_link_leads_out(tmp_path):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    ways = ["../../x.py", "..\\..\\x.py", f"{tmp_path}/x.py", "a/../../../x.py", "C:/x.py"]
    inner = zipped({**dict.fromkeys(ways, "x"), link: str(tmp_path), "link/y.py": "y"})
    tar = tarred({"up/z.py": "z", "../../x.py": "x"}, links=[("up", str(tmp_path))])
    unpacked = unpack(tmp_path, {"a.zip": inner, "b.tgz": tar})
    made = {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*") if not p.is_dir()}
    assert made == {"download.zip", "inside/own/a.zip/link/y.py", "inside/own/b.tgz/up/z.py"}
    assert unpacked.notes[0].endswith(
        "x.py is left out, as it has a path that leads out of its folder"
    )
    assert unpacked.notes[-1] == "5 more are left out"


def nested(depth):
    return zipped({"bot.py": "x"} if depth == 1 else {"in.zip": nested(depth - 1)})


def with_password():
    data = bytearray(zipped({"bot.py": "x"}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.zip", lambda: nested(4), "more than 3 deep"),
        ("a.zip", lambda: zipped({"bot.py": bytes(3 * 10**6)}), "may take 2 MB"),
        ("a.tgz", lambda: tarred({"bot.py": bytes(3 * 10**6)}), "may take 2 MB"),
        ("a.zip", lambda: zipped({f"{n}": "" for n in range(51)}), "limit of 50 entries"),
        ("a.tgz", lambda: tarred({f"{n}": "" for n in range(51)}), "limit of 50 entries"),
        ("a.zip", lambda: zipped({f"{n}.zip": nested(2) for n in range(30)}), "limit of 50"),
        ("a.zip", lambda: zipped({"bot.py": "x"}, zipfile.ZIP_BZIP2), "Deflate"),
        ("a.zip", with_password, "a.zip/bot.py: it has a password"),
        ("a.zip", lambda: zipped({"a.py": "AAAA"}, 0).replace(b"AAAA", b"AAAB"), "damaged"),
        ("a.tgz", lambda: tarred({"a.py": "x"})[:-20], "damaged"),
    ],
)
def test_an_archive_that_is_refused(tmp_path, monkeypatch, name, make, cause):
    monkeypatch.setattr(archives, "MAX_STUDENT_BYTES", 2 * 10**6)
    monkeypatch.setattr(archives, "MAX_STUDENT_ENTRIES", 50)
    with pytest.raises(InputError, match=f"^cannot unpack {name}") as refusal:
        unpack(tmp_path, {name: make()})
    assert cause in str(refusal.value)


def test_what_a_bot_never_needs_counts_for_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_STUDENT_BYTES", 10**6)
    large = dict.fromkeys(["demo.mp4", "target/debug/bot", ".git/pack"], bytes(2 * 10**6))
    unpacked = unpack(tmp_path, {**large, "a.zip": nested(3)})
    assert list(unpacked.origins.values()) == ["demo.mp4", "a.zip/in.zip/in.zip/bot.py"]


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_DOWNLOAD_ENTRIES", "limit of 2 entries"), ("MAX_DOWNLOAD_BYTES", "unpacks to more")],
)
def test_a_download_past_a_limit(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(archives, limit, 2)
    with pytest.raises(InputError, match=cause):
        unpack(tmp_path, dict.fromkeys("abc", "x"))


def test_names_as_macos_and_windows_write_them(tmp_path):
    accented = unicodedata.normalize("NFD", "Zoë/bot.py").encode()
    data = zipped({"#" * len(accented): "", "Al\\bot.py": "", "A?a/b.py": ""})
    data = data.replace(b"#" * len(accented), accented).replace(b"A?a", "Aña".encode("cp437"))
    with open_download(write(tmp_path, {"a.zip": data}) / "a.zip") as entries:
        assert [entry.parts[0] for entry in entries] == ["Zoë", "Al", "Aña"]


@pytest.mark.needs("gcc")
def test_a_student_reaches_all_of_their_own_files_and_no_others(tmp_path):
    program = '#include <stdio.h>\n#include "{}"\nint main() {{ printf("%d\\n", N); }}'
    files = {
        "ana/src/ai.c": program.format("../headers/n.h"),
        "ana/headers/n.h": "#define N 7",
        "bob/ai.c": program.format("../ana/headers/n.h"),
        "cem/ai.c": program.format(tmp_path / "class/ana/headers/n.h"),
    }
    write(write(tmp_path, {"game.py": GAME}) / "class", files)
    for name in ("dov", "eli"):
        (tmp_path / "class" / name).mkdir()
    (tmp_path / "class/dov/ai.c").symlink_to(tmp_path / "class/ana/src/ai.c")
    rows = riflemen_json("rank", "class", *FLAGS, "--no-sandbox", cwd=tmp_path, status=0)["bots"]
    assert [(row["name"], row["bot"], row["score"]) for row in rows] == [
        ("ana", "ana/src/ai.c", 7),
        ("bob", "bob/ai.c", None),
        ("cem", "cem/ai.c", None),
        ("dov", "dov", None),
        ("eli", "eli", None),
    ]
    assert rows[3]["notes"] == ["ai.c is left out, as it is a link or a special file"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("broken.zip", "cannot read broken.zip: it is damaged"),
        ("missing.zip", "cannot read missing.zip: No such file"),
        ("class.tar.gz", "is not a zip: unpack it, and name its folder"),
        ("empty", "holds no student's"),
        ("class reference", "name only the folder or the zip"),
        ("reference --main bot.py", "--main picks a file"),
        ("class -o class/marks.csv", "would change the download"),
        ("class --feedback class/pages", "would change the download"),
        ("class --feedback broken.zip", "cannot make the folder"),
    ],
)
def test_a_slip_in_the_command(tmp_path, words, cause):
    write(tmp_path, {"broken.zip": "PK", "empty/.DS_Store": "", "class/ana.py": bot(1)})
    before = everything(tmp_path)
    assert cause in riflemen("rank", *words.split(), "--no-sandbox", cwd=tmp_path, status=2).stderr
    assert everything(tmp_path) == before


@pytest.mark.slow
@pytest.mark.parametrize("game", ["game.py", "invasion"])
def test_the_commands_that_replay_a_download_run_as_they_are_printed(tmp_path, game):
    files = {"ana/a.py": "print(int(input().split()[0]) % 1000)", "ana/b.py": WRONG}
    write(tmp_path, {"game.py": GAME, "my class.zip": zipped({**files, "bob/a.py": bot(1)})})
    flags = ["-e", game, "--main", "a.py", "--no-sandbox", "--time-scale", "20", "--json"]
    first = riflemen("rank", "my class.zip", *flags, cwd=tmp_path, status=0)
    table = json.loads(first.stdout)
    lines = [line for line in first.stderr.splitlines() if line.startswith("  riflemen ")]
    rank, *plays = (shlex.split(line)[1:] for line in lines)

    def games(ranking):
        return [[(g["message"], g["score"]) for g in row["games"]] for row in ranking["bots"]]

    assert games(riflemen_json(*rank, cwd=tmp_path, status=0)) == games(table)
    assert len(plays) == (game == "invasion")
    for play in plays:
        again = riflemen_json(*play, "--set", "TIME_MS=1", cwd=tmp_path, status=0)["games"]
        assert [g["name"] for g in again] == [g["name"] for g in table["bots"][0]["games"]]
        assert table["secret"] in play


def test_feedback_on_one_download_is_private_and_outlives_that_on_another(tmp_path):
    write(tmp_path, {"game.py": GAME, "first/ana.py": bot(1), "second/ana.py": bot(2)})
    flags = [*FLAGS, "--no-sandbox", "--feedback", "."]
    riflemen("rank", "first", *flags, cwd=tmp_path, status=0)
    page = (tmp_path / "ana.html").read_bytes()
    assert (tmp_path / "ana.html").stat().st_mode & 0o077 == 0
    assert "--force" in riflemen("rank", "second", *flags, cwd=tmp_path, status=2).stderr
    assert (tmp_path / "ana.html").read_bytes() == page


def test_a_folder_that_holds_only_a_zip_is_not_read_as_one_student_in_silence(tmp_path):
    (tmp_path / "downloads").mkdir()
    with zipfile.ZipFile(tmp_path / "downloads/class.zip", "w") as download:
        download.writestr("first/bot.py", "print()")
        download.writestr("second/bot.py", "print()")
    flags = ("--test", "1", "--no-sandbox")
    said = riflemen("rank", "downloads", *flags, cwd=tmp_path, status=0).stderr
    assert "class.zip is read as one student's. If it holds the class, name it itself." in said
    assert len(riflemen_json("rank", "downloads/class.zip", *flags, cwd=tmp_path)["bots"]) == 2


def test_a_folder_or_a_zips_index_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_DOWNLOAD_ENTRIES", 2)
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as download:
        for number in range(40):
            download.writestr(f"{number:0200}.py", "")
            (tmp_path / f"{number}.py").touch()
    for path in (tmp_path, tmp_path / "class.zip"):
        with pytest.raises(InputError, match="limit of 2 entries"), open_download(path):
            pass
