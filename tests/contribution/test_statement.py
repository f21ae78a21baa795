from pathlib import Path

import pytest

from chromium import watch_for_trouble
from support import needs_java, riflemen


@needs_java
@pytest.mark.needs("chromium")
@pytest.mark.parametrize("language", ["en", "FR"])
def test_the_page_has_the_sites_style_and_needs_no_network(browser, tmp_path, language):
    path = tmp_path / "statement.html"
    riflemen("statement", "--lang", language, "-o", path, status=0)
    with browser.new_page() as page:
        trouble = watch_for_trouble(page, path.as_uri())
        page.goto(path.as_uri())
        icon = page.locator(".icon-goal").evaluate("e => getComputedStyle(e).backgroundImage")
    assert icon.startswith('url("data:image/png')
    assert trouble == []


def test_without_java_it_is_shown_plainly(tmp_path):
    result = riflemen("statement", env={"PATH": str(tmp_path), "JAVA_HOME": ""}, status=0)
    assert "plain style" in result.stderr
    assert "statement-goal" in Path(result.stdout.strip()).read_text("utf-8")
