"""The preview, driven through a real browser. The tests share one project and one watch."""

import shutil
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser import browser  # noqa: F401
from tests.projects import BACK, FACE, write_picture, write_project, write_rows
from tests.studio.running import Studio, overflow, visiting

COLUMNS = "name", "qty", "cost", "type", "rules", "art", "notes"
CARDS = (
    ("Ash", "2", "1", "Tree", "Grow.", "a.png", ""),
    ("Élm", "1", "3", "Tree", "Fall.", "", "unfinished"),
    ("<b>Fox", "3", "3", "Beast", "It’s quick.", "", ""),
)


def listed(cards=CARDS):
    return [dict(zip(COLUMNS, cells, strict=True)) for cells in cards]


@pytest.fixture
def rows():
    return listed()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = write_project(tmp_path_factory.mktemp("project"), listed())
    write_picture(folder / "a.png", "red")
    return folder


@pytest.fixture(scope="module")
def watch(project, tmp_path_factory):
    with Studio(project, tmp_path_factory.mktemp("home")) as studio:
        yield studio


@pytest.fixture
def page(browser, watch, project):  # noqa: F811
    """With the project as it began, and no marks."""
    write_picture(write_project(project, listed()) / "a.png", "red")
    with visiting(browser, watch.url) as page:
        page.wait_for_timeout(500)
        expect(page.locator(".card")).to_have_count(4)
        expect(page.locator("#status")).to_have_text("Up to date")
        page.get_by_role("button", name="Clear marks").click()
        expect(page.locator(".badge")).to_have_count(0)
        yield page


def card(page, card_id):
    return page.locator(f'.card[data-key="main/{card_id}"]')


def go(page, tab):
    page.get_by_role("link", name=tab, exact=True).click()
    expect(page.locator("nav [aria-current]")).to_have_text(tab)


def centre_pixel(image):
    return image.evaluate(
        """async (image) => {
            await image.decode();
            const { naturalWidth: width, naturalHeight: height } = image;
            const pen = new OffscreenCanvas(width, height).getContext("2d");
            pen.drawImage(image, 0, 0);
            return [...pen.getImageData(width / 2, height / 2, 1, 1).data];
        }"""
    )[:3]


def before_and_after(page, card_id):
    card(page, card_id).get_by_role("button").click()
    sides = [page.locator("#detail").get_by_alt_text(name) for name in ("Before", "After")]
    colours = list(map(centre_pixel, sides))
    page.get_by_role("button", name="Close", exact=True).click()
    return colours


def bars(page, column):
    plot = page.locator(".plot", has_text=column)
    labels, counts = (plot.locator(part).all_inner_texts() for part in (".label", ".count"))
    return dict(zip(labels, map(int, counts), strict=True))


def test_the_gallery_pages_table_and_statistics(page):
    expect(page.locator(".card .name").nth(2)).to_have_text("<b>Fox")
    face = card(page, "ash").locator(".face")
    assert centre_pixel(face.locator("img")) == [255, 0, 0]
    width = face.bounding_box()["width"]
    page.locator("#zoom").fill("2.4")
    assert face.bounding_box()["width"] == 2 * width
    expect(face.locator(".safe")).to_be_hidden()
    page.get_by_label("Cut and safe lines").check()
    expect(face.locator(".safe")).to_be_visible()
    page.locator("header").get_by_label("Backs").check()
    assert centre_pixel(face.locator("img")) != [255, 0, 0]

    go(page, "Print")
    expect(page.locator("#pages img")).to_have_count(4)
    assert centre_pixel(page.locator("#pages img").nth(1)) == [255, 255, 255]
    go(page, "Table")
    assert centre_pixel(page.locator("#tabletop img")) != [0, 0, 0]
    go(page, "Statistics")
    assert bars(page, "cost") == {"1": 2, "2": 0, "3": 4}
    assert bars(page, "type") == {"Tree": 3, "Beast": 3}


def test_saves_show_at_once_and_broken_ones_keep_the_last_good_cards(page, project, rows):
    # Excel writes a new file, moves the old one away and renames the new one.
    rows[1]["rules"] = "word " * 400
    write_rows(project / "A1B2.tmp", rows)
    (project / "cards.csv").rename(project / "C3D4.tmp")
    (project / "A1B2.tmp").rename(project / "cards.csv")
    expect(card(page, "elm").locator(".remark.warning")).to_contain_text("overflows")

    rows[1] |= {"rules": "Fall.", "qty": "-1"}
    write_rows(project / "cards.csv", rows)
    expect(card(page, "elm").locator(".remark.error")).to_contain_text("-1")
    (project / "layouts/face.yaml").write_text("draw: [", encoding="utf-8")
    rows[1]["qty"] = "1"
    write_rows(project / "cards.csv", rows)
    expect(page.locator("#problems")).to_contain_text("face.yaml")
    assert centre_pixel(card(page, "ash").locator("img")) == [255, 0, 0]

    (project / "layouts/face.yaml").write_text(FACE, encoding="utf-8")
    write_rows(project / "cards.csv", [*rows, {**rows[1], "name": "Owl"}])
    expect(card(page, "owl").locator(".badge")).to_have_text("new")
    expect(page.locator("#status")).to_have_text("Up to date")
    assert (project / "output/demo/cards/main/owl.png").is_file()


def test_the_picture_from_before_outlasts_more_saves_and_a_restart(page, project, watch, rows):
    red, blue = [255, 0, 0], [0, 0, 255]
    assert centre_pixel(card(page, "ash").locator("img")) == red
    write_picture(project / "a.png", "blue")
    expect(page.locator(".badge")).to_have_text(["changed"])
    assert before_and_after(page, "ash") == [red, blue]

    rows[0]["name"] = "ASH"
    write_rows(project / "cards.csv", rows)
    expect(card(page, "ash").locator(".name")).to_have_text("ASH")
    assert before_and_after(page, "ash") == [red, blue]

    with watch.stopped():
        expect(page.locator("#status")).to_contain_text("has stopped")
        rows[1]["rules"] = "Edited meanwhile."
        write_rows(project / "cards.csv", rows)
    expect(page.locator(".badge")).to_have_text(["changed", "changed"])
    assert before_and_after(page, "ash") == [red, blue]


def test_a_quantity_or_a_back_alone_is_marked(page, project, rows):
    rows[0]["qty"] = "5"
    write_rows(project / "cards.csv", rows)
    expect(page.locator(".badge")).to_have_text(["×2 → ×5"])
    (project / "layouts/back.yaml").write_text(BACK.replace("384860", "00ff00"), encoding="utf-8")
    expect(card(page, "elm").locator(".badge")).to_have_text("new back")
    card(page, "elm").get_by_role("button").click()
    expect(page.locator("#detail figcaption")).to_have_text(["Front", "Old back", "New back"])


def test_all_mistakes_are_in_view_however_far_down_the_page_is(page, project, rows):
    page.locator("#zoom").fill("4")
    page.evaluate("scrollTo(0, 900)")
    rows[1]["qty"] = "-1"
    write_rows(project / "cards.csv", rows)
    expect(page.locator("#problems li")).to_have_count(1)
    (project / "layouts/face.yaml").write_text("draw: [", encoding="utf-8")
    expect(page.locator("#problems li")).to_contain_text(["cards.csv", "face.yaml"])
    assert page.evaluate("scrollY") > 500
    for error in page.locator("#problems li").all():
        expect(error).to_be_in_viewport(ratio=0.99)


NOTE_BUILDING = """() => {
  const status = document.querySelector("#status"), seen = {};
  const note = () => (seen.building ||= status.textContent === "Building the files…");
  new MutationObserver(note).observe(status, {childList: true, characterData: true, subtree: true});
  return seen;
}"""


def test_a_deleted_output_folder_is_built_again(page, project):
    building = page.evaluate_handle(NOTE_BUILDING)  # it may be too brief for `expect` to see
    shutil.rmtree(project / "output/demo")
    page.wait_for_function("seen => seen.building", arg=building)
    expect(page.locator("#status")).to_have_text("Up to date")
    assert (project / "output/demo/print/demo-a4.pdf").is_file()


def test_the_curve_holds_with_an_outlier_and_an_x(page, project):
    costs = "1", "2", "4", "1,000", "X"
    cards = [(f"Card {cost}", "2" if cost != "X" else "4", cost, *[""] * 4) for cost in costs]
    write_rows(project / "cards.csv", listed(cards))
    expect(page.locator(".card")).to_have_count(6)
    go(page, "Statistics")
    assert bars(page, "cost") == {"1": 2, "2": 2, "3": 0, "4": 2, "1,000": 2, "X": 4}


def test_the_plot_of_quantities_counts_each_different_card_once(page):
    go(page, "Statistics")
    assert bars(page, "qty") == {"1": 1, "2": 1, "3": 1}


@pytest.mark.parametrize(
    "searches", [{"it's": ["<b>Fox"], "elm fall": ["Élm"]}, {"main": [], "unfinished": []}]
)
def test_search_finds_what_is_on_the_card(page, searches):
    for words, names in searches.items():
        page.get_by_label("Search").fill(words)
        assert page.locator(".card .name").all_inner_texts() == names


def test_each_tab_keeps_its_scroll_position(page):
    page.locator("#zoom").fill("4")
    page.evaluate("scrollTo(0, 700)")
    page.set_viewport_size({"width": 600, "height": 720})
    at = page.evaluate("scrollY")
    go(page, "Print")
    assert page.evaluate("scrollY") == 0
    page.evaluate("scrollTo(0, 200)")
    go(page, "Cards")
    assert page.evaluate("scrollY") == at > 500
    go(page, "Print")
    assert page.evaluate("scrollY") == 200


def test_the_focus_stays_clear_of_the_header(page):
    page.set_viewport_size({"width": 720, "height": 720})
    page.locator("#zoom").fill("2")
    page.locator(".card").nth(2).get_by_role("button").focus()
    page.evaluate("scrollTo(0, 150)")
    for _ in range(2):
        page.keyboard.press("Shift+Tab")
    focused, header = page.locator(":focus").bounding_box(), page.locator("header").bounding_box()
    assert focused["y"] >= header["y"] + header["height"]


def test_the_focus_returns_to_a_card_that_was_edited_while_open(page, project, rows):
    card(page, "elm").get_by_role("button").press("Enter")
    rows[1]["rules"] = "Stand."
    write_rows(project / "cards.csv", rows)
    expect(page.locator("#detail dl")).to_contain_text("Stand.")
    page.keyboard.press("Escape")
    expect(card(page, "elm").get_by_role("button")).to_be_focused()


def test_every_tab_fits_a_phone(page):
    page.locator("#zoom").fill("4")
    page.set_viewport_size({"width": 390, "height": 720})
    for tab in page.locator("nav a:visible").all_inner_texts():
        go(page, tab)
        assert (tab, overflow(page)) == (tab, 0)


def test_an_empty_tab_says_why(page, project):
    page.get_by_label("Search").fill("dragon")
    expect(page.locator("#nothing")).to_have_text("No card shows “dragon”.")
    write_rows(project / "cards.csv", [{"name": "Ash"}])
    go(page, "Statistics")
    expect(page.locator("#plots")).to_contain_text("no column holds numbers")


def test_it_answers_only_this_machine_and_only_its_own_paths(page, watch):
    address = watch.url.split("/")[2]
    assert address.startswith("127.0.0.1:")

    def status(path, host=address):
        connection = HTTPConnection(address)
        connection.request("GET", path, headers={"Host": host})
        with connection.getresponse() as response:
            return response.status

    assert [status("/"), status("/", "cards.example"), status("/../pnp.yaml")] == [200, 403, 404]
