"""Upload, detect, label, review, retrain and export, in Chromium against `translatio serve`."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chromium import chromium_on_path
from tests.e2e.steps import create_account, go, press, upload
from tests.installation import wait_for
from tests.texts import EXAMPLE, borrowed

# The first search on a machine also compiles the engine.
SEARCH_MILLISECONDS = 180_000


@pytest.fixture
def new_page():
    """Opens a page with cookies of its own. Any script error or blocked resource fails the test."""
    problems = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_on_path())

        def open_page():
            page = browser.new_context().new_page()
            page.on("pageerror", lambda error: problems.append(str(error)))
            page.on("console", lambda message: message.type == "error" and problems.append(message.text))
            return page

        yield open_page
        browser.close()
    assert problems == []


def test_whole_loop(installation, new_page):
    installation.start()
    admin, annotator = new_page(), new_page()
    create_account(admin, installation.setup_link, "admin")

    # 1. A project, and a member
    go(admin, "New project")
    admin.get_by_label("Name").fill("Sea-lights")
    press(admin, "Create project")
    go(admin, "Members")
    admin.get_by_label("Role", exact=True).select_option("Annotator")
    press(admin, "Create link")
    create_account(annotator, admin.get_by_label("Invitation link").input_value(), "anna")
    expect(annotator.get_by_role("heading", name="Sea-lights")).to_be_visible()

    # 2. Texts, one of them first given the wrong language
    go(admin, "Texts")
    upload(admin, "Suspect", EXAMPLE / "essay.en.txt", Title="An Essay", Author="Penhallow", Year="1774")
    upload(admin, "Source", EXAMPLE / "treatise.fr.txt", EXAMPLE / "paper.en.txt", EXAMPLE / "article.ru.txt")
    expect(admin.get_by_role("row", name="treatise")).to_contain_text("French")
    expect(admin.get_by_role("row", name="article")).to_contain_text("Russian")
    admin.get_by_label("Language").select_option("Polish")
    upload(admin, "Suspect", EXAMPLE / "thesis.uk.txt")
    go(admin, "thesis.uk")
    admin.get_by_label("Language").select_option("Ukrainian")
    press(admin, "Save")
    expect(admin.get_by_role("row", name="thesis")).to_contain_text("Ukrainian")

    # 3. A run, whose page updates itself
    press(admin, "Start search")
    expect(admin.get_by_role("progressbar")).to_be_visible()
    expect(admin.get_by_text("The last search finished")).to_be_visible(timeout=SEARCH_MILLISECONDS)
    expect(admin.get_by_role("link", name="8 detections")).to_be_visible()

    # 4. Labels, by button and by key
    go(annotator, "Annotate")
    annotator.locator("[data-link]").first.hover()
    expect(annotator.locator(".lit")).to_have_count(2)
    while annotator.locator(".pair").count():
        passages = annotator.locator(".pair > .columns .passage").first.inner_text()
        with annotator.expect_navigation():
            if passages.startswith(("The first sailors", "A tower", "The keeper", "Міста")):
                annotator.keyboard.press("1")
            else:
                press(annotator, "Unsure" if passages.startswith("Камінь") else "Not plagiarized")
    expect(annotator.get_by_role("heading", name="Nothing to label")).to_be_visible()

    # 5. A classifier that no one asked for
    go(admin, "Classifier")
    wait_for(lambda: admin.reload() and admin.get_by_role("cell", name="Version 1").count())

    # 6. Review
    go(admin, "Review")
    admin.get_by_role("link", name="Камінь і асфальт").click()
    admin.get_by_label("Reason").fill("Word for word")
    press(admin, "Confirm")
    go(admin, "Review")
    admin.get_by_role("link", name="The keeper").click()
    press(admin, "Reject")

    # 7. Export with a token
    go(admin, "API tokens")
    admin.get_by_label("Name").fill("notebook")
    press(admin, "Create token")
    token = {"Authorization": f"Bearer {admin.get_by_label('Your new token').input_value()}"}
    [project] = json.loads(installation.get("/api/v1/projects/", **token)[1])["results"]
    path = f"/api/v1/projects/{project['id']}/dataset.jsonl"
    rows = [json.loads(line) for line in installation.get(path, **token)[1].splitlines()]
    assert borrowed() <= {(row["suspect"], row["source"]) for row in rows}
    by_opening = {row["suspect"][:7]: (row["label"], row["decided_by"]) for row in rows}
    assert by_opening["A tower"] == (1, "annotators")
    assert by_opening["A light"] == (0, "annotators")
    assert by_opening["Камінь "] == (1, "reviewer")
    assert by_opening["The kee"] == (0, "reviewer")
    assert installation.get(path)[0] == 401


def test_the_example_shows_detections_after_one_click(installation, new_page):
    installation.start()
    page = new_page()
    create_account(page, installation.setup_link, "admin")
    press(page, "Open the example project")
    expect(page.get_by_text("The last search finished")).to_be_visible(timeout=SEARCH_MILLISECONDS)
    expect(page.get_by_role("link", name="8 detections")).to_be_visible()
    expect(page.locator(".detection")).to_have_count(3)
