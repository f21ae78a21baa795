import pytest

from chromium import watch_for_trouble


@pytest.fixture(scope="module")
def pages(browser):
    """A page and its troubles for each set of options. A new one costs more than most tests."""
    opened = {}

    def page_with(options):
        if repr(options) not in opened:
            page = browser.new_page(**{"viewport": {"width": 1300, "height": 800}} | options)
            page.context.set_offline(True)
            opened[repr(options)] = page, watch_for_trouble(page, "file:")
        return opened[repr(options)]

    return page_with


@pytest.fixture
def show(pages, tmp_path):
    """Opens HTML from a file, with the network off. Any console error fails the test."""
    troubles = []

    def show(html, query="", **options):
        path = tmp_path / "shown.html"
        path.write_text(html, "utf-8")
        page, trouble = pages(options)
        trouble.clear()
        troubles.append(trouble)
        page.mouse.move(0, 0)
        page.goto(path.as_uri() + query)
        page.wait_for_selector("board-pair .ruler span, main:not(.empty)", state="attached")
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return page

    yield show
    assert not any(troubles), troubles
