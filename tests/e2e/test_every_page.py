"""Walks every page, empty and full, and has axe-core read each in both themes on a tablet."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.e2e.steps import go, press
from tests.texts import pairs_table

TABS = (
    "Overview", "Texts", "Annotate", "My labels", "New pair", "Review", "Agreement", "Translations", "Filters", "Classifier",
    "Plots", "Compare two passages", "Glossaries and vectors", "Data", "Import pairs", "Members", "Settings", "API tokens", "Password",
)  # fmt: skip


@pytest.fixture
def check(problems):
    axe = Axe()

    def check_page(page):
        page.wait_for_load_state()
        page.set_viewport_size({"width": 768, "height": 1024})
        for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
            page.emulate_media(color_scheme=scheme)
            # Axe would fetch the stylesheets itself, which a report's policy forbids.
            for violation in axe.run(page, options={"preload": False, **options}).response["violations"]:
                problems.append(f"{page.url} {scheme}: {violation['id']} {violation['nodes'][0]['html'][:150]}")
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            problems.append(f"{page.url} is wider than the screen")

    return check_page


def test_the_pages_of_an_empty_project_and_of_a_stranger(site, new_page, check):
    page = new_page(storage_state=site.admin_login)
    page.goto(site.url)
    check(page)
    go(page, "New project")
    page.get_by_label("Name").fill("Empty")
    press(page, "Create project")
    for tab in TABS[:-1]:
        go(page, tab)
        check(page)
    stranger = new_page()
    for path in ("/login/", "/account/reset/"):
        stranger.goto(site.url + path)
        check(stranger)


def test_the_pages_of_a_full_project(admin, check):
    go(admin, "Data")
    go(admin, "Import pairs")
    admin.get_by_label("Table of pairs").set_input_files(
        {"name": "pairs.csv", "mimeType": "text/csv", "buffer": pairs_table().encode()}
    )
    press(admin, "Preview")
    expect(admin.get_by_label("Label", exact=True)).to_have_value("2")
    check(admin)
    press(admin, "Import")
    expect(admin.get_by_text("Added: 12. Here already: 4")).to_be_visible()

    go(admin, "Annotate")
    for link in (
        "Show glosses",
        "More context",
        "Move boundaries",
        "Cancel",
        "Open in the reader",
        "Edit",
        "Texts",
        "Borrowings",
        "Report",
    ):
        go(admin, link)
        check(admin)
    admin.goto(admin.project)
    admin.locator(".detection").first.click()
    admin.get_by_text("Its features").click()
    check(admin)
    go(admin, "Open in the reader")
    check(admin)

    go(admin, "Translations")
    press(admin, "Compare")
    press(admin, "Not parallel")
    expect(admin.get_by_alt_text("Zipf curves")).not_to_have_js_property("naturalWidth", 0)
    check(admin)

    go(admin, "Classifier")
    go(admin, "Compare two passages")
    admin.get_by_label("Suspect passage").fill("The keeper lights the lamp every evening.")
    admin.get_by_label("Source passage").fill("Le gardien allume la lampe tous les soirs.")
    press(admin, "Compare")
    expect(admin.get_by_text("likely to have a common origin")).to_be_visible()

    go(admin, "Data")
    press(admin, "Freeze a version")
    go(admin, "Version 1")
    check(admin)
    with admin.expect_download() as download:
        press(admin, "Download CSV")
    assert download.value.suggested_filename == "example-lighthouses-and-bees-v1.csv"

    admin.goto(f"{admin.project}classifier/plots/")
    while not admin.get_by_alt_text("Each feature by class").count():
        admin.wait_for_timeout(1000)
        admin.reload()
    expect(admin.get_by_alt_text("Each feature by class")).not_to_have_js_property("naturalWidth", 0)
    for tab in TABS:
        go(admin, tab)
        check(admin)


def test_the_apis_reference_is_served_from_here(site, new_page):
    page = new_page()
    page.goto(f"{site.url}/api/v1/docs/")
    expect(page.get_by_text("/api/v1/projects/{project_id}/pairs/next/")).to_be_visible()
