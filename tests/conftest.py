import os
import shutil
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from riflemen.bridge.engine import open_toolkit
from riflemen.host import children
from riflemen.upload import sources
from support import CLASSIC, ROOT

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

# A shell's `&` and nohup ignore these, and the commands that the tests stop would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


# What a fixture starts, so that a test which uses it need not say so again.
FIXTURE_NEEDS = {"browser": ("chromium",), "java_build": ("java", "javac", "mvn")}


@pytest.hookimpl(tryfirst=True)  # before -m picks among them
def pytest_collection_modifyitems(items):
    for item in items:
        for name in FIXTURE_NEEDS.keys() & item.fixturenames:
            item.add_marker(pytest.mark.needs(*FIXTURE_NEEDS[name]))


def pytest_runtest_setup(item):
    missing = [t for mark in item.iter_markers("needs") for t in mark.args if not shutil.which(t)]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base
    os.environ["RIFLEMEN_CACHE"] = str(shared / "cache")
    os.environ["RIFLEMEN_DATA"] = str(base / "data")
    os.environ["RIFLEMEN_HISTORY"] = str(base / "history")
    # Without bytecode, each of the many commands that the tests start would compile the package.
    for name in ("RIFLEMEN_DEBUG", "RIFLEMEN_EDITION", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    os.environ["BROWSER"] = "true"  # the program that opens nothing


@pytest.fixture(scope="session", autouse=True)
def _spare_the_tests_own_processes():
    """Or the watchdog would take a browser or a JVM that a test starts for a bot's stray."""
    children.run([sys.executable, "-c", ""], ROOT, 60)
    with children.left_running():
        yield


@pytest.fixture(scope="session")
def java_build():
    return sources.java_build(ROOT, CLASSIC, print)


@pytest.fixture(scope="module")
def toolkit(java_build):
    with open_toolkit(java_build, CLASSIC) as engine:
        yield engine


@pytest.fixture
def checkout(tmp_path):
    """A copy of the game's files that a test may break."""
    root = tmp_path / "a checkout"
    for part in ("config", "bots", "src/main", "editions"):
        shutil.copytree(ROOT / part, root / part, ignore=shutil.ignore_patterns("target", "secret"))
    shutil.copy(ROOT / "pom.xml", root)
    return root


@pytest.fixture(scope="module")
def browser():
    from chromium import launch

    with launch() as instance:
        yield instance


@pytest.fixture
def firefox(tmp_path):
    """The system's own, through Mozilla's driver: Playwright needs a build of its own."""
    from marionette_driver.marionette import Marionette

    driver = Marionette(
        app="fxdesktop",
        bin=shutil.which("firefox-esr"),
        port=0,
        headless=True,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path),
        prefs={"network.dns.disabled": True, "network.proxy.type": 0},
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1440, height=1000)
        yield driver
    finally:
        driver.cleanup()
