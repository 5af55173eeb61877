"""Fixtures for tests in the system's Chromium, against a live server.

def test_home(open_page):
    page = open_page(player)      # signed in, at phone size; a console error fails the test
    page.goto("/")
    check_page(page)              # axe, and nothing wider than the screen
"""

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings as django_settings
from django.test import Client
from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1200, "height": 800}
# With no graphics card, Chromium would imitate one in software, and spend most of its time there.
LEAN = ["--disable-background-networking", "--disable-gpu", "--disable-software-rasterizer"]


@pytest.fixture(scope="module")
def chromium():
    """Lasts one module: Playwright's event loop must not outlive the tests that need it."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Django takes that loop for an asynchronous view
        browser = playwright.chromium.launch(executable_path=path, args=LEAN)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium, live_server, settings):
    """Opens a browser of its own. Options are Playwright's: `java_script_enabled`, `color_scheme`, `locale`..."""
    settings.MERLOUF_URL = live_server.url
    contexts, errors = [], []

    def note(message):
        # Chromium also logs the status of a refused page or form, which a test checks for itself.
        if message.type == "error" and not ("status of 4" in message.text and message.location["url"] in visited):
            errors.append(f"{message.text} ({message.location['url']})")

    visited = set()

    def open_page(player=None, **options):
        usual = {"base_url": live_server.url, "viewport": PHONE, "reduced_motion": "reduce"}  # taps wait for stillness
        context = chromium.new_context(**usual | options)
        contexts.append(context)
        if player:
            client = Client()
            client.force_login(player)
            name = django_settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        page = context.new_page()
        page.on("request", lambda request: request.is_navigation_request() and visited.add(request.url.split("#")[0]))
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def check_page(page, name=""):
    """With SCREENSHOTS set to a folder, a named page is also saved there: phone and desktop, light and dark."""
    if name and (folder := os.environ.get("SCREENSHOTS")):
        _photograph(page, Path(folder), name)
    violations = Axe().run(page, options={"resultTypes": ["violations"], "iframes": False}).response["violations"]
    serious = [violation for violation in violations if violation["impact"] in ("serious", "critical")]
    assert not [(violation["id"], [node["html"] for node in violation["nodes"]]) for violation in serious], page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url


def _photograph(page, folder, name):
    size = page.viewport_size
    scheme = "dark" if page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches") else "light"
    for device, viewport in (("phone", PHONE), ("desktop", DESKTOP)):
        page.set_viewport_size(viewport)
        for light in ("light", "dark"):
            page.emulate_media(color_scheme=light)
            page.screenshot(path=folder / f"{name}-{device}-{light}.png", full_page=True)
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
