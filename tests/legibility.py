"""Text that a reader cannot read: cut, overprinted, split inside a number, small or faint."""

from pathlib import Path

CHECK = Path(__file__).with_suffix(".js").read_text("utf-8")
WIDTHS = (375, 1024, 1280)


def contrast(*colours):
    """Of two colours, each as three bytes. WCAG defines it."""

    def luminance(colour):
        shares = [byte / 255 for byte in colour]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def illegible(page, names=()):
    """The faults of an open page at every width, light and dark. `names` must appear whole."""
    faults, size = {}, page.viewport_size
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            for fault in page.evaluate(CHECK, list(names)):
                faults.setdefault(fault, []).append(f"{width} {scheme}")
    page.set_viewport_size(size)
    return [f"{fault} ({', '.join(places)})" for fault, places in faults.items()]
