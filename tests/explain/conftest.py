import functools
import json
import uuid

import pytest

from chromium import watch_for_trouble
from riflemen.cli.main import run_command


def run_explain(*arguments):
    """In this process, so a refusal comes as an InputError."""
    assert run_command(["explain", *map(str, arguments)]) == 0


@pytest.fixture
def trace_of(capsys):
    def trace(*arguments):
        capsys.readouterr()
        run_explain(*arguments, "--json")
        return json.loads(capsys.readouterr().out)

    return trace


@pytest.fixture(scope="session")
def written(tmp_path_factory):
    """The path of the page for these arguments."""

    @functools.cache
    def write(*arguments):
        path = tmp_path_factory.mktemp("explain") / "explain.html"
        run_explain(*arguments, "-o", path)
        return path

    return write


@pytest.fixture(scope="module")
def tabs(browser, tmp_path_factory):
    """A tab for each set of options, with its list of trouble. A new tab is slow to open."""

    @functools.cache
    def tab(name, width, height, **options):
        viewport = {"width": width, "height": height}
        page = browser.new_page(viewport=viewport, **{"reduced_motion": "reduce"} | options)
        page.set_default_timeout(180_000)  # a busy machine is not a fault
        return page, watch_for_trouble(page, tmp_path_factory.getbasetemp().as_uri())

    return tab


@pytest.fixture
def visit(tabs, written):
    """Opens a page. The test then also fails on a console error, or on a request."""
    troubles = []

    def load(*arguments, at="", path=None, tab="usual", width=1440, height=900, **options):
        page, trouble = tabs(tab, width, height, **options)
        troubles.append(trouble)
        page.mouse.move(0, 0)
        # With a new query, the browser loads the page again and does not just change its step.
        page.goto(f"{(path or written(*arguments)).as_uri()}?{uuid.uuid4().hex}{at}")
        return page

    yield load
    found = [line for trouble in troubles for line in trouble]
    for trouble in troubles:
        trouble.clear()
    assert found == []
