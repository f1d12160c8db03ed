"""What a person does in the browser."""

PASSWORD = "a long walk to the headland"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def create_account(page, link, name):
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    press(page, "Create account")


def upload(page, side, *paths, **details):
    page.get_by_label("Files").set_input_files(paths)
    page.get_by_label(f"{side}:").check()
    for label, value in details.items():
        page.get_by_label(label).fill(value)
    press(page, "Upload")
