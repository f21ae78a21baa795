"""What both editions draw with: colours, SVG helpers and the characters."""

import math
import random

INK, PAPER, MUTED = "#12142b", "#f4f1e8", "#aeb4d6"
BLUE, ORANGE, OOZE = "#6cc7ff", "#ffb13b", "#d76bff"

DEFS = f"""<defs>
<linearGradient id="night" x2="0" y2="1">
  <stop stop-color="#20264a"/><stop offset="1" stop-color="#0e1024"/></linearGradient>
<linearGradient id="hull" x2="0" y2="1">
  <stop stop-color="#f1f4fb"/><stop offset="1" stop-color="#77819f"/></linearGradient>
<radialGradient id="glow">
  <stop stop-color="{OOZE}" stop-opacity=".85"/>
  <stop offset=".45" stop-color="#9a3fd6" stop-opacity=".35"/>
  <stop offset="1" stop-color="#9a3fd6" stop-opacity="0"/></radialGradient>
</defs>"""


def svg(width: int, height: int, body: str, *, centred: bool = False) -> str:
    corner = f"{-width / 2} {-height / 2}" if centred else "0 0"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{corner} {width} {height}" font-family="Lato" stroke-linejoin="round" '
        f'stroke-linecap="round">{DEFS}{body}</svg>'
    )


def at(x: float, y: float, body: str, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x} {y}) rotate({turn}) scale({scale})">{body}</g>'


def text(x: float, y: float, words: str, size: int, fill: str, anchor: str = "start") -> str:
    return (
        f'<text x="{x}" y="{y + size * 0.36}" font-size="{size}" font-weight="900" fill="{fill}" '
        f'text-anchor="{anchor}">{words}</text>'
    )


def box(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" {more}/>'


def _figure(coat: str, shade: str, face: str, hat: str) -> str:
    return f"""<g stroke="{INK}" stroke-width="2.5">
<path d="M-13 22l-3 15h11l2-13zM13 22l4 13-11 3-3-14z" fill="{shade}"/>
<path d="M-19 36h14v7h-16zM6 37l13-3 3 7-15 3z" fill="#5b3d28"/>
<rect x="-17" y="-4" width="34" height="31" rx="10" fill="{coat}"/>
<path d="M-10-2l17 27M10-2l-17 27" stroke="{shade}" stroke-width="3.5"/>
<circle cy="-16" r="17" fill="#f6d2ae"/>{face}{hat}
<g transform="rotate(-17 0 12)">
  <path d="M-52 7h34v5h-34z" fill="#dfe4f2"/><path d="M-48 7v-4" stroke-width="3"/>
  <path d="M-30 7h44l20 1v14l-20-7h-44z" fill="#b9773f"/>
  <circle cx="-16" cy="15" r="5.5" fill="#f6d2ae"/><circle cx="11" cy="14" r="5.5" fill="#f6d2ae"/>
</g></g>"""


def placed() -> str:
    """The bot's rifleman: a helmet and goggles, on a round badge."""
    face = """<rect x="-15" y="-20" width="27" height="11" rx="5.5" fill="#eaf8ff"/>
<path d="M-9-15v1M3-15v1" stroke-width="4.5"/><path d="M-6-4.5h6" stroke-width="2"/>"""
    hat = f"""<path d="M-20-21a20 20 0 0 1 40 0z" fill="{BLUE}"/>
<path d="M-23-21h46" stroke-width="4"/><path d="M-11-31q3-5 9-6" stroke="#fff" fill="none"/>"""
    badge = f'<circle r="50" fill="#1d4a7d" stroke="{BLUE}" stroke-width="5"/>'
    return badge + _figure(BLUE, "#2f7fc1", face, hat)


def early() -> str:
    """An early arrival: a peaked cap and a dazed look, on a square badge."""
    eye = '<circle cx="{}" cy="-14" r="5.5" fill="#fff" stroke-width="1.5"/>'
    pupil = '<circle cx="{}" cy="{}" r="2.4" fill="#9a3fd6" stroke="none"/>'
    face = eye.format(-7) + eye.format(7) + pupil.format(-8.5, -15.5) + pupil.format(8.5, -12.5)
    face += '<path d="M-6-4q2-3 4 0t4 0 4 0" fill="none" stroke-width="1.8"/>'
    hat = f'<path d="M-16-24l-6-15q22-10 44 0l-6 15z" fill="{ORANGE}"/>'
    hat += '<path d="M-17-26h34v4h-34l-10 1z" fill="#5b3d28"/>'
    hat += '<circle cy="-35" r="3.5" fill="#fff" stroke-width="1.5"/>'
    badge = box(-49, -49, 98, 98, "#6b3a12", f'rx="10" stroke="{ORANGE}" stroke-width="5"')
    return badge + _figure(ORANGE, "#c67a16", face, hat)


def ufo() -> str:
    lamps = "".join(
        f'<circle cx="{x}" cy="{13 - x * x / 330:.1f}" r="5" fill="#ffe98a" stroke-width="2"/>'
        for x in (-56, -29, 0, 29)
    )
    body = f"""<g stroke="{INK}" stroke-width="3.5">
<ellipse cy="17" rx="44" ry="17" fill="#454d6b"/>
<ellipse rx="82" ry="26" fill="url(#hull)"/>{lamps}
<path d="M-37-9a37 40 0 0 1 74 0q-37 15-74 0z" fill="#b8f0ee"/>
<path d="M-24-22q4-14 17-18" stroke="#fff" stroke-width="5" fill="none"/>
<path d="M13-45l-6 14 10 7-7 13M17-24l11-3" stroke-width="2.5" fill="none"/>
<path d="M46-8l9 8 9-5 3 14q1 22-6 22t-5-12q-2 24-9 22t-3-26z" fill="{OOZE}" stroke-width="2.5"/>
</g>"""
    return at(0, 0, body, turn=-17)


def _outline(radii: list[float], squash: float = 1) -> list[tuple[float, float]]:
    step = math.tau / len(radii)
    return [(r * math.cos(i * step), r * math.sin(i * step) * squash) for i, r in enumerate(radii)]


def puddle() -> str:
    points = _outline([112, 84, 108, 78, 104, 86, 110, 80, 98, 76, 106, 82], squash=0.56)
    pairs = zip(points, points[1:] + points[:1], strict=True)
    curves = [f"{x:.1f} {y:.1f} {(x + u) / 2:.1f} {(y + v) / 2:.1f}" for (x, y), (u, v) in pairs]
    start = " ".join(curves[-1].split()[2:])
    bubbles = "".join(
        f'<circle cx="{x}" cy="{y}" r="{r}" fill="#f6c2ff"/>'
        for x, y, r in ((70, 16, 7), (48, 34, 4), (84, -4, 4), (10, 42, 5))
    )
    return (
        '<ellipse rx="140" ry="90" fill="url(#glow)"/>'
        f'<path d="M{start}Q{" ".join(curves)}" fill="#b44be8" stroke="#f0b0ff" stroke-width="3"/>'
        + bubbles
    )


def blast() -> str:
    radii = [104.0, 52, 84, 48, 110, 55, 78, 50, 100, 46, 88, 54, 108, 50, 80, 47, 96, 53]
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in _outline(radii))
    layers = (("#ff7a33", 1, 0), ("#ffd23b", 0.72, 14), ("#fffbe6", 0.4, 30))
    return "".join(
        at(0, 0, f'<polygon points="{corners}" fill="{fill}"/>', scale, turn)
        for fill, scale, turn in layers
    )


def sky() -> str:
    chance = random.Random(301)
    stars = (
        f'<circle cx="{chance.randrange(1920)}" cy="{chance.randrange(1080)}" '
        f'r="{chance.uniform(1, 2.4):.1f}" fill="#fff" opacity="{chance.uniform(0.1, 0.5):.2f}"/>'
        for _ in range(170)
    )
    return box(0, 0, 1920, 1080, "url(#night)") + "".join(stars)
