"""The check of legibility sees each kind of fault, and passes what only looks like one."""

from legibility import CHECK

NARROW = "display: block; width: 50px;"
PICTURE = '<svg viewBox="0 0 100 100" width="{}" font-size="14">{}</svg>'
FAULTS = [
    (f'<b style="{NARROW} overflow: hidden">operating_theatre</b>', "cut"),
    ('<p style="height: 8px; overflow: hidden">one line</p>', "cut"),
    (f'<select style="{NARROW}"><option>operating_theatre</select>', "cut"),
    ("<p>red_cup#1</p>", "shortened"),
    ('<p>one</p><p style="margin-top: -32px">two</p>', "overprinted"),
    (f'<b style="{NARROW} overflow-wrap: anywhere">7,116,252</b>', "split number"),
    ('<details><summary>a</summary><p style="font-size: 11px">folded</details>', "11.0 px"),
    ('<style>p::after { content: "1"; font-size: 9px }</style><p>', "9.0 px"),
    (PICTURE.format(50, '<defs><text id="a" y="50">A</text></defs><use href="#a"/>'), "7.0 px"),
    ('<p style="color: #888">grey</p>', "faint, 3.5"),
    ('<div style="opacity: 0.3"><p>faded</p></div>', "faint"),
    (PICTURE.format(100, '<path d="M0 0h99v99H0" fill="navy"/><text y="50">A</text>'), "faint"),
    ('<p style="margin-left: -20px">left</p>', "off the page"),
    ('<hr style="width: 200vw">', "the page scrolls sideways"),
    (f'<b style="{NARROW} overflow: auto">operating_theatre</b>', None),
    (f'<b style="{NARROW}">7,116,252 red_cup#16</b>', None),
    ('<button disabled>Undo</button><p hidden style="font-size: 2px">hidden</p>', None),
]


def test_each_fault_is_seen_and_nothing_else(browser):
    page = browser.new_page()
    for markup, expected in FAULTS:
        page.set_content(f"<!doctype html>{markup}")
        found = page.evaluate(CHECK, ["red_cup#16"])
        assert len(found) == bool(expected), (markup, found)
        assert all(fault.startswith(expected) for fault in found), (markup, found)
