"""Opening a page in the user's browser."""

import os
import sys
import webbrowser

from riflemen.host import children


def open_page(url: str) -> bool:
    """Whether a browser took the page."""
    has_screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if sys.platform == "linux" and not has_screen:
        return False  # a text browser would take over the terminal
    with children.left_running():  # the browser is the user's, and must not die with the command
        return webbrowser.open(url)
