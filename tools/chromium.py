"""The system's Chromium, headless, for the tests and the screenshots."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, Route, sync_playwright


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
