"""Upload, detect, label, review, retrain and export, in Chromium against `translatio serve`."""

import json

from playwright.sync_api import expect

from tests.e2e.steps import answer, create_account, go, press, search_finishes, suspect_shown, upload
from tests.installation import wait_for
from tests.texts import EXAMPLE, borrowed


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
    admin.get_by_role("row", name="thesis").get_by_role("link", name="Edit").click()
    admin.get_by_label("Language").select_option("Ukrainian")
    press(admin, "Save")
    expect(admin.get_by_role("row", name="thesis")).to_contain_text("Ukrainian")

    # 3. A run, whose page updates itself
    press(admin, "Start search")
    search_finishes(admin)
    expect(admin.get_by_role("link", name="8 detections")).to_be_visible()

    # 4. Labels, by key
    go(annotator, "Annotate")
    annotator.locator("[data-link]").first.hover()
    expect(annotator.locator(".lit")).to_have_count(2)
    while annotator.locator(".pair").count():
        passage = suspect_shown(annotator)
        is_borrowed = passage.startswith(("The first sailors", "A tower", "The keeper", "Міста"))
        answer(annotator, "1" if is_borrowed else "3" if passage.startswith("Камінь") else "2")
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
    assert by_opening["Камінь "] == (1, "adjudicator")
    assert by_opening["The kee"] == (0, "reviewer")
    assert installation.get(path)[0] == 401
