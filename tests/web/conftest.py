"""The site is built once, and most tests share one page, so that Python loads once."""

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from beamjudge.cli.main import main
from web.visitor import PATIENCE_MS, Visitor, chromium, hosting

SUB_PATH = "a course/week.3/"

expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / SUB_PATH
    result = CliRunner().invoke(main, ["site", str(folder)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="session")
def host(site):
    with hosting(site.parents[1]) as server:
        server.site_url = server.url + SUB_PATH.replace(" ", "%20")
        yield server


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def _regular(browser, host):
    with browser.new_context(service_workers="block") as context:
        yield Visitor(context, host.site_url)


@pytest.fixture
def visitor(_regular):
    """The shared page. Whatever a test does on it, there is no error and no other host."""
    _regular.errors.clear()
    yield _regular
    assert not _regular.errors
    own = (_regular.url, "blob:", "data:")
    assert [url for url in _regular.requests if not url.startswith(own)] == []


@pytest.fixture
def newcomer(browser, host):
    """A browser with nothing stored and nothing loaded."""
    with browser.new_context(service_workers="block") as context:
        yield Visitor(context, host.site_url)
    host.missing.clear()


@pytest.fixture
def reader(newcomer, host):
    """A newcomer who never runs anything, and so is spared loading Python."""
    host.missing.add("worker.js")
    return newcomer
