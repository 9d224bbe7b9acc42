"""A real server on loopback, and real Chromium."""

import os
import shutil
import threading
from contextlib import contextmanager
from dataclasses import replace

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from railbird.web.serving import Server, address_of, listen
from railbird.web.site import Settings

# The first use of a kernel compiles it, and CI runs tests side by side.
PATIENCE = 120_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=PATIENCE)


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@contextmanager
def serving(settings):
    ready = threading.Event()
    with listen("127.0.0.1", 0) as listener:
        server = Server(settings, ready.set)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        url = address_of(listener)
        thread.start()
        assert ready.wait(60)
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join(30)


@pytest.fixture
def settings(tmp_path):
    return Settings(
        db=str(tmp_path / "tracker.duckdb"),
        ledger=str(tmp_path / "ledger.sqlite"),
        folder=tmp_path,
        warm_up=False,
    )


@pytest.fixture
def serve(settings):
    """`with serve(guests=True) as url:` for settings other than the usual. It always listens on loopback."""
    return lambda **changes: serving(replace(settings, **changes))


@pytest.fixture
def url(serve):
    with serve() as address:
        yield address


@pytest.fixture
def api(url):
    with httpx.Client(base_url=url, timeout=PATIENCE / 1000, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("RAILBIRD_CHROMIUM") or "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("RAILBIRD_NEEDS_BROWSER") else pytest.skip
        stop("Chromium is not on PATH, nor named by RAILBIRD_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. Any console error fails the test."""
    errors, contexts = [], []

    def open_page(address, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1360, "height": 900}, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(address)
        return page

    yield open_page
    seen = list(errors)
    for context in contexts:
        context.close()
    assert seen == []


@pytest.fixture
def go(url, visit):
    """`go("equity?board=2c7dJh")` opens a page of the app."""
    return lambda route, **options: visit(f"{url}#/{route}", **options)
