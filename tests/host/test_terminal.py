from riflemen.host.terminal import columns
from support import riflemen


def test_a_table_lines_up_wide_characters_and_combining_accents():
    rows = [["name", "won"], ["山田太郎", "3"], ["Zoe\u0308", "12"], ["Al", "无"]]
    assert columns(rows, "<>") == [
        "name      won",
        "山田太郎    3",
        "Zoe\u0308        12",
        "Al         无",
    ]


def test_the_games_of_cases_with_wide_names_line_up(tmp_path):
    for name in ("开局", "opening"):
        (tmp_path / name).write_text("1\nA5\n")
    said = riflemen("play", "reference", "--test", "开局", "--test", "opening", cwd=tmp_path).stdout
    wide, narrow = (line.index(" ms") for line in said.splitlines()[:2])
    assert narrow - wide == len("开局")  # each of these fills one more cell than it counts
