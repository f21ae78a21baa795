"""One JVM and one page for each edition's viewer. A test module names its own as EDITION."""

import pytest

from bare_player import bare_player
from riflemen.bridge.engine import open_toolkit
from riflemen.bridge.viewer import assemble_view
from riflemen.upload.sources import java_build
from support import ROOT


@pytest.fixture(scope="module")
def toolkit(request):
    edition = request.module.EDITION
    with open_toolkit(java_build(ROOT, edition, print), edition) as engine:
        yield engine


@pytest.fixture(scope="module")
def shared_player(request, browser, toolkit):
    view = assemble_view(toolkit.jvm)
    # The player would draw four pixels for each one shown, which is slow with no graphics card.
    view["config.js"] += b"\nexport const defaultOverSampling = 1;"
    with bare_player(browser, view, request.module.PAGE_WIDTH) as player:
        yield player


@pytest.fixture
def player(shared_player):
    yield shared_player
    assert shared_player.trouble == []
