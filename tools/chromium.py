"""The system's Chromium, headless, for the tests and the screenshots."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Locator, Page, Route, sync_playwright


@contextmanager
def launch() -> Iterator[Browser]:
    flags = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--no-proxy-server"]
    flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


def watch_for_trouble(page: Page, home: str) -> list[str]:
    """A list that fills with console errors, and with requests (all refused) outside `home`."""
    trouble: list[str] = []

    def refuse(route: Route) -> None:
        trouble.append(f"request to {route.request.url}")
        route.abort()

    page.route(lambda url: not url.startswith((home, "data:", "blob:")), refuse)
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("console", lambda line: trouble.append(line.text) if line.type == "error" else None)
    return trouble


def open_replay(page: Page, url: str) -> None:
    """A page of `riflemen watch`. With reduced motion, it waits on its first frame."""
    page.goto(url)
    page.wait_for_selector("#turns [aria-current]", timeout=90_000)


def show_turn(page: Page, turn: int) -> Locator:
    """The viewer's canvas, once it shows the end of this turn."""
    buttons = page.locator("#turns button")
    buttons.nth(turn).click()
    viewer = page.frame_locator("#player iframe")
    viewer.locator(".frame-position", has_text=f"{turn % buttons.count()}/").wait_for()
    canvas = viewer.locator("canvas:visible").first
    wait_for_drawing(canvas)
    return canvas


def wait_for_drawing(canvas: Locator) -> None:
    canvas.evaluate(
        "async () => { for (const _ of Array(4)) await new Promise(requestAnimationFrame) }"
    )
