import itertools

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chromium import chromium_on_path
from tests.e2e.steps import create_account, go, press, search_finishes
from tests.installation import Installation

expect.set_options(timeout=30_000)
_numbers = itertools.count()


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_on_path())


@pytest.fixture
def problems():
    """Any script error, blocked resource or request to another site fails the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(browser, problems):
    """Opens a page with cookies of its own."""
    contexts = []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on(
            "request",
            lambda request: request.url.startswith(("http://127.0.0.1:", "data:")) or problems.append(request.url),
        )
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(scope="package")
def site(tmp_path_factory, browser):
    """One running installation for many tests, each of which makes a project and accounts of its own."""
    installation = Installation(tmp_path_factory.mktemp("site") / "home")
    installation.start()
    with browser.new_context() as context:
        create_account(context.new_page(), installation.setup_link, "admin")
        installation.admin_login = context.storage_state()
    yield installation
    installation.stop()


@pytest.fixture
def admin(site, new_page):
    """The admin, on the overview of a new example project whose search has finished."""
    page = new_page(storage_state=site.admin_login)
    page.goto(site.url)
    press(page, "Open the example project")
    search_finishes(page)
    page.project = page.url
    return page


@pytest.fixture
def invite(admin, new_page):
    def annotator(**options):
        go(admin, "Members")
        admin.get_by_label("Role", exact=True).select_option("Annotator")
        press(admin, "Create link")
        page = new_page(**options)
        page.name = f"anna{next(_numbers)}"
        create_account(page, admin.get_by_label("Invitation link").input_value(), page.name)
        return page

    return annotator
