"""The base template, its palette and its filters."""

import re

import pytest

from riflemen.pages import _FILTERS
from support import ROOT

HUES = ["blue", "red", "amber", "green", "violet"]


def contrast(*colours):
    def luminance(colour):
        shares = [byte / 255 for byte in bytes.fromhex(colour * (6 // len(colour)))]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
def test_every_ink_can_be_read_on_every_ground(scheme):
    rules = (ROOT / "src/riflemen/pages/palette.css").read_text().split("@media")[scheme]
    palette = dict(re.findall(r"--([\w-]+): #(\w+)", rules))
    grounds = ["paper", "panel", "faint", *(f"{hue}-wash" for hue in HUES)]
    faint = [
        (ink, ground)
        for ink in ["ink", "muted", *HUES]
        for ground in grounds
        if contrast(palette[ink], palette[ground]) < 4.5
    ]
    assert faint == []
    assert contrast(palette["grey"], palette["paper"]) >= 3


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (7116252, "7,116,252"),
        (100, "100"),
        (-0.0, "0"),
        (-113.324, "-113.32"),
        (0.004171, "0.00417"),
    ],
)
def test_a_figure(number, text):
    assert _FILTERS["figure"](number) == text


def test_a_name_stays_text_and_may_wrap_between_its_words():
    expected = '<span class="name">a/<wbr>&lt;b&gt;_<wbr>\\n</span>'
    assert _FILTERS["name"]("a/<b>_\n") == expected
