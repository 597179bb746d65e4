import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.services import chromium_path
from tests.support.site import Site

PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    program = chromium_path()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def open_page(browser, site):
    """Opens a page in a browser of its own, and fails the test on any error in a script."""
    errors = []

    def open_page(path, member=None, phone=True):
        context = browser.new_context(base_url=site.url, **PHONE if phone else {})
        context.on("weberror", lambda error: errors.append(error.error))
        context.on(
            "console", lambda line: "Security Policy" in line.text and errors.append(line.text)
        )
        if member:
            cookies = member.http.cookies.items()
            context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not errors
