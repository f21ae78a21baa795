"""The base template, its palette and its filters."""

import re

import pytest

from legibility import contrast
from riflemen.pages import _FILTERS
from support import ROOT

HUES = ["blue", "red", "amber", "green", "violet"]


@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
def test_every_ink_can_be_read_on_every_ground(scheme):
    rules = (ROOT / "src/riflemen/pages/palette.css").read_text().split("@media")[scheme]
    colours = re.findall(r"--([\w-]+): #(\w+)", rules)
    palette = {name: bytes.fromhex(digits * (6 // len(digits))) for name, digits in colours}
    grounds = ["paper", "panel", "faint", *(f"{hue}-wash" for hue in HUES)]
    faint = [
        (ink, ground)
        for ink in ["ink", "muted", *HUES]
        for ground in grounds
        if contrast(palette[ink], palette[ground]) < 4.5
    ]
    assert faint == []
    assert contrast(palette["grey"], palette["paper"]) >= 3


def test_a_script_writes_a_figure_as_a_template_does(browser):
    numbers = [7116252, 100, 0, -113.3246, 0.004171, 1234567.891]
    script = (ROOT / "src/riflemen/pages/dom.js").read_text("utf-8").replace("export ", "")
    with browser.new_page() as page:
        written = page.evaluate(f"(numbers) => {{ {script} return numbers.map(figure); }}", numbers)
    assert written == ["7,116,252", "100", "0", "-113.325", "0.004171", "1,234,567.89"]
    assert written == list(map(_FILTERS["figure"], numbers))


def test_a_name_stays_text_and_may_wrap_between_its_words():
    expected = '<span class="name">a/<wbr>&lt;b&gt;_<wbr>\\n</span>'
    assert _FILTERS["name"]("a/<b>_\n") == expected
