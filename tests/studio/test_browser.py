"""The start page and the buttons, driven through a real browser. The tests share one studio."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import browser  # noqa: F401
from tests.projects import numbered, write_picture, write_project
from tests.studio.running import Studio, overflow, visiting

LIST = "Name,Stock,Text,Notes\nEmber Fox,4,Deal 2 damage.,weak\nOld Oak,3,Grow a little.,\n"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def studio(home):
    with Studio(home, home) as running:
        yield running


@pytest.fixture
def start(browser, studio):  # noqa: F811
    with visiting(browser, studio.url, "start") as page:
        expect(page.locator("#bundled")).to_be_visible()
        yield page


@pytest.fixture(scope="module")
def project(home):
    return write_project(home / "my demo", numbered(3, qty="2"))


def open_by_path(page, path):
    page.locator("#path").fill(f'"{path}"')
    page.get_by_role("button", name="Open it").click()


@pytest.fixture
def page(start, project):
    open_by_path(start, project)
    expect(start.locator("#status")).to_have_text("Up to date")
    return start


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator("nav [aria-current]")).to_have_text(name)
    return page.locator(".action:visible")


def test_with_no_game_at_hand_it_begins_at_the_start_page(browser, tmp_path):  # noqa: F811
    write_picture(tmp_path / "holiday.png", "blue")
    with Studio(tmp_path, tmp_path) as studio, visiting(browser, studio.url) as page:
        expect(page.locator("#bundled h3")).to_contain_text(["Gang Fight", "Kingdom Realms"])
        expect(page.locator("#examples")).to_contain_text("Hearts")
        page.set_viewport_size({"width": 390, "height": 720})
        assert overflow(page) == 0


def test_a_dropped_list_becomes_a_project_with_the_corrected_roles(start, studio, tmp_path):
    dropped = start.evaluate_handle(
        """(text) => {
            const dropped = new DataTransfer();
            dropped.items.add(new File([text], "wild woods.csv"));
            return dropped;
        }""",
        LIST,
    )
    start.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
    expect(start.get_by_label("Use of Notes")).to_have_value("skip")
    write_picture(tmp_path / "Old Oak.png", "green")
    start.locator("#files").set_input_files(tmp_path / "Old Oak.png")
    expect(start.locator("#file")).to_have_text("wild woods.csv, with 1 picture")

    start.get_by_label("Use of Text").select_option("quantity")
    expect(start.locator("#notes .error").first).to_contain_text(re.compile("^wild woods.csv"))
    expect(start.get_by_role("button", name="Make the project")).to_be_disabled()
    start.get_by_label("Use of Stock").select_option("quantity")
    expect(start.get_by_label("Use of Text")).to_have_value("text")
    expect(start.locator("caption")).to_have_text("7 cards, 2 different")
    start.get_by_label("Use of Notes").select_option("flavour")
    start.set_viewport_size({"width": 390, "height": 720})
    assert overflow(start) == 0

    start.get_by_role("button", name="Make the project").click()
    expect(start.locator("#status")).to_have_text("Up to date")
    made = studio.projects / "wild-woods"
    assert "flavour: Notes" in (made / "pnp.yaml").read_text(encoding="utf-8")
    assert (made / "art/Old Oak.png").is_file()
    assert (made / "output/wild-woods/cards/cards/old-oak.png").is_file()
    start.get_by_role("link", name="All games").click()
    expect(start.locator("#recent h3").first).to_contain_text("Wild Woods")


def test_what_cannot_be_opened_is_refused_in_words(start, tmp_path):
    (tmp_path / "rules.docx").write_bytes(b"PK")
    start.locator("#files").set_input_files(tmp_path / "rules.docx")
    expect(start.locator("#refused")).to_contain_text("neither a card list")
    open_by_path(start, tmp_path / "gone")
    expect(start.locator("#other")).to_contain_text("there is no file or folder")
    open_by_path(start, tmp_path)
    expect(start.locator("#other")).to_contain_text("has no pnp.yaml")


def test_print_makes_the_chosen_cards_and_shows_their_pages(page, project):
    form = tab(page, "Print")
    form.get_by_label("Paper").fill("a44")
    form.get_by_role("button", name="Make the file").click()
    expect(form.locator(".outcome .remark")).to_contain_text("is not a paper")
    form.get_by_label("Paper").fill("letter")
    form.locator("[name=backs]").select_option("none")
    form.get_by_label("Cards", exact=True).fill("Card 1, card-3")
    form.get_by_role("button", name="Make the file").click()
    expect(form.locator(".said")).to_contain_text("(4 cards)")
    expect(page.locator("#pages img").first).to_have_attribute("src", re.compile("^made/"))
    assert page.locator("#pages img").count() == 2
    size = "async (image) => (await image.decode(), [image.naturalWidth, image.naturalHeight])"
    assert page.locator("#pages img").first.evaluate(size) == [918, 1188]
    pdf = page.request.get(page.locator("#download").evaluate("link => link.href")).body()
    assert pdf in [file.read_bytes() for file in project.glob("output/demo/print/*.pdf")]
    form.get_by_role("button", name="This was only a trial").click()
    expect(form.locator(".said")).to_contain_text("out of the print history")

    form.locator("[name=backs]").select_option("")
    form.locator("[name=format]").select_option("cutter")
    form.get_by_role("button", name="Make the file").click()
    expect(page.locator("#document option:checked")).to_have_text("sheets.pdf")


def test_check_install_workshop_and_folder(page, project, studio, tmp_path):
    tab(page, "Check").get_by_role("button", name="Check now").click()
    expect(page.locator(".said:visible")).to_contain_text("passed")

    form = tab(page, "Install")
    form.get_by_text("More options").click()
    form.get_by_label("Saves folder").fill(str(tmp_path))
    form.get_by_role("button", name="Install the mod").click()
    expect(form.locator(".ending")).to_have_text("Done")
    (save,) = tmp_path.glob("*.json")
    assert json.loads(save.read_bytes())["SaveName"].startswith("Demo")

    tab(page, "Workshop").get_by_role("button", name="Prepare the files").click()
    expect(page.locator(".said:visible")).to_contain_text("checked, and ready")
    for name, folder in (("Show the files", project / "output/demo"), ("Open folder", project)):
        with page.expect_response("**/show-folder"):
            page.get_by_role("button", name=name).click()
        assert studio.shown.read_text(encoding="utf-8") == str(folder)


def test_play_starts_a_table_and_closes_it(page):
    form = tab(page, "Play")
    form.get_by_role("button", name="Start the table").click()
    link = form.get_by_role("link", name="Go to the table")
    expect(link).to_be_visible()
    assert page.request.get(link.get_attribute("href")).ok
    form.get_by_role("button", name="Close the table").click()
    expect(form.locator(".ending")).to_have_text("Stopped")


def test_a_copy_runs_its_python_only_once_trusted_and_long_work_can_be_cancelled(start, studio):
    page, example = start, start.locator("#examples li", has_text="Loot Line").first
    example.get_by_role("button", name="Start from a copy").click()
    page.get_by_label("Name of your project").fill("loot")
    page.get_by_role("button", name="Start", exact=True).click()
    ask = page.get_by_role("button", name="Trust this project")
    ask.click()
    page.get_by_role("button", name="No", exact=True).click()
    assert not (studio.projects / "loot/output").exists()
    ask.click()
    page.get_by_role("button", name="Yes, trust it").click()
    expect(page.locator("#status")).to_have_text("Up to date")

    form = tab(page, "Balance")
    form.get_by_label("Games").fill("1000000")
    form.get_by_role("button", name="Simulate").click()
    expect(form.locator(".working")).to_contain_text(re.compile(r"\d+ of \d+"))
    form.get_by_role("button", name="Cancel").click()
    expect(form.locator(".ending")).to_have_text("Stopped")
    assert not list(studio.projects.glob("loot/output/*/balance"))

    form.get_by_label("Games").fill("20")
    form.get_by_role("button", name="Simulate").click()
    expect(page.frame_locator("iframe").locator("#conclusions")).to_contain_text("first player")


def test_orders_need_the_secret_and_cannot_carry_trust(page, studio):
    secret, opened = (
        page.locator(f"meta[name={name}]").get_attribute("content") for name in ("secret", "opened")
    )

    def status(name, given=secret, **order):
        headers = {"X-Studio-Secret": given} if given else {}
        body = json.dumps({"opened": int(opened)} | order)
        return page.request.post(f"{studio.url}do/{name}", data=body, headers=headers).status

    for name in ("open", "copy", "create", "drop?name=a.csv", "run", "trust", "show-folder"):
        assert (status(name, given=None), status(name, given="guess")) == (403, 403)
    assert status("run", action="check", values={"trust": "trust"}) == 422
    assert status("run", action="check", values={"output": "elsewhere"}) == 422
    assert status("run", action="init") == 422
    assert status("open", game="hearts", trust=True) == 422
    assert status("drop?name=../a.csv") == 422
    assert status("trust", opened=int(opened) - 1) == 409  # a page that shows an earlier game
    assert status("jobs") == 200
