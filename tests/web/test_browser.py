"""pnp play, in a real browser: a host at a desk, and a friend with a phone."""

import json
import re
import shutil
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pnp.source.request import Request
from pnp.web.play.hosting import hosting
from tests.browser import browser as browser
from tests.web.games import NAMES

DESK = {"viewport": {"width": 1280, "height": 760}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
# Presses one of the page's buttons, mostly a recommended one, until the result shows.
PLAY_ON = """() => {
    let seed = 7;
    const roll = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const timer = setInterval(() => {
        if (document.body.dataset.stage === "over") return clearInterval(timer);
        const all = [...document.querySelectorAll("body.your-turn #choices button")];
        const main = all.filter((button) => button.matches(".main"));
        const pool = main.length && roll(10) ? main : all;
        if (window.heard) pool[roll(pool.length || 1)]?.click();
        window.heard &&= !pool.length;
    }, 40);
}"""
LISTEN = """{
    window.heard = true;
    const Socket = WebSocket;
    window.WebSocket = class extends Socket {
        constructor(address) {
            super(address);
            this.addEventListener("message", () => (window.heard = true));
            setInterval(() => (window.heard = true), 1000);
        }
    };
}"""


def serve(game, folder, **options):
    return hosting(Request(str(game)), folder, lambda _: None, **{"port": 0, **options})


@contextmanager
def window(browser, link, device):
    """Afterwards, proves that the page asked only this server, and only for what it was shown."""
    with browser.new_context(**device, reduced_motion="reduce") as context:
        page, faults, asked, sent = context.new_page(), [], [], []
        page.set_default_timeout(60_000)
        page.add_init_script(LISTEN)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: asked.append(request.url))
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: sent.append(text))
        )
        page.goto(link)
        yield page
        assert faults == []
        assert all(url.startswith(link) for url in asked)
        pictures = {url.rpartition("/")[2] for url in asked if "/picture/" in url}
        assert pictures and pictures <= set(re.findall("[0-9a-f]{24}", "".join(sent)))
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]


@contextmanager
def two_people(browser, game, folder):
    try:
        with serve(game, folder) as hosted, window(browser, hosted.url, DESK) as host:
            host.locator("#players").get_by_role("button", name="A friend").nth(1).click()
            link = host.locator("#lobby-links input").first.input_value()
            with window(browser, link, PHONE) as friend:
                friend.get_by_label("Your name").fill("<i>Ann</i>")
                expect(host.locator("#players")).to_contain_text("<i>Ann</i> is here")
                host.get_by_role("button", name="Start").click()
                expect(friend.locator("#lobby")).to_be_hidden()
                yield host, friend
    finally:
        shutil.rmtree(folder / "play")  # other tests share the build


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, piece, to):
    page.mouse.move(*middle(piece))
    page.mouse.down()
    page.mouse.move(*to, steps=3)
    page.mouse.up()


@pytest.mark.parametrize(
    "game", ["kingdom-realms", "gang-fight", "examples/goofspiel", "examples/leduc"]
)
def test_two_people_play_a_whole_game(browser, built, run_pnp, tmp_path, game):
    with two_people(browser, game, built(game)) as (host, friend):
        for page in (host, friend):
            page.evaluate(PLAY_ON)
        expect(host.locator("#result h2")).to_have_text(re.compile("win|draw"), timeout=300_000)
        expect(friend.locator("#result h2")).to_have_text(host.inner_text("#result h2"))
        host.get_by_role("button", name="Step through it").click()
        host.get_by_label("One move on").click()
        expect(host.locator("#review-place")).to_contain_text("Move 1 of")
        with host.expect_download() as download:
            host.get_by_role("link", name="Save the record").click()
        download.value.save_as(tmp_path / "game.json")
        replayed = run_pnp("replay", tmp_path / "game.json", "--json", "--project", game)
        assert json.loads(replayed.stdout)["result"]
        friend.get_by_role("button", name="Rules").tap()
        expect(friend.get_by_alt_text("Page 1", exact=True)).to_have_js_property(
            "naturalWidth", 1200
        )


def test_dragging_tapping_and_a_refusal(browser, refereed):
    with two_people(browser, refereed.project.folder, refereed.folder) as (host, friend):
        target = host.locator("#world .sign.lit.usable")
        host.locator("#tray .piece").first.click()
        target.click()
        friend.locator("#tray .piece").first.tap()
        friend.locator("#world .sign.lit.usable").tap()
        expect(host.locator("#tray .lit")).to_have_count(1)
        host.locator("#tray .lit").click()
        expect(target).to_be_visible()
        place = middle(target)
        drag(host, host.locator("#tray .piece:not(.lit)"), place)
        expect(host.locator(".refusal")).to_have_text("Play your weakest card first.")
        name = min(host.locator("#tray .piece").all(), key=_power).get_attribute("aria-label")
        drag(host, host.locator("#world").get_by_label(name, exact=True), place)
        friend.locator("#world").get_by_label(name, exact=True).tap()
        expect(friend.locator("#dialog h2")).to_have_text(name)


def _power(card):
    return NAMES.index(card.get_attribute("aria-label"))


def test_keys_alone_play_both_seats_and_a_restart_resumes(browser, refereed):
    project, folder = refereed.project.folder, refereed.folder

    def tab_to(locator):
        expect(locator).to_be_visible()
        for _ in range(40):
            if locator.evaluate("(node) => node === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError("the keyboard cannot reach it")

    def move(seat):
        expect(page.locator("#curtain h2")).to_have_text(f"Pass the screen to {seat}")
        expect(page.locator("#tray .piece")).to_have_count(0)
        page.keyboard.press("Enter")
        tab_to(page.locator("#choices .main").first)

    with ExitStack() as server:
        link = server.enter_context(serve(project, folder)).url
        with window(browser, link, DESK) as page:
            tab_to(page.locator("#seat-Red-host"))
            tab_to(page.locator("#start"))
            move("White")
            move("Red")
            expect(page.locator("#log")).to_contain_text("Red")
            server.close()
            expect(page.locator("#alerts")).to_contain_text("Trying again")
            server.enter_context(serve(project, folder, port=urlsplit(link).port))
            expect(page.locator("#alerts")).to_be_empty()
            page.reload()
            for seat in ("White", "Red") * 2:
                move(seat)
            expect(page.locator("#result")).to_contain_text("Scores")
    shutil.rmtree(folder / "play")


def test_a_table_without_rules(browser, free):
    with two_people(browser, free.project.folder, free.folder) as (host, friend):
        pile, log = host.locator("#world .pile"), friend.locator("#log")
        drag(host, pile, middle(host.locator("#tray")))
        expect(log).to_contain_text("White draws a card")
        name = host.locator("#tray .piece").get_attribute("aria-label")
        expect(friend.get_by_label(name, exact=True)).to_have_count(0)
        x, y = middle(pile)
        drag(host, host.locator("#tray .piece"), (x, y + 130))
        expect(log).to_contain_text(f"White plays {name}.")

        friend.get_by_label(name, exact=True).tap()
        friend.get_by_role("button", name="Take into my hand").tap()
        friend.locator("#world .pile").tap()
        friend.get_by_role("button", name="Search").tap()
        friend.locator(".found button").first.tap()
        expect(friend.locator("#tray .piece")).to_have_count(2)
        friend.locator("#tray .piece").first.tap()
        friend.get_by_role("button", name="Play face down").tap()
        x, y = middle(friend.locator("#world .pile"))
        friend.touchscreen.tap(x, y + 70)

        host.locator("#world").get_by_label("Face-down card").focus()
        host.keyboard.press("f")
        expect(log).to_contain_text(f"White turns {name} over.")
        host.locator("#world .bag").focus()
        for key in ("Enter", "Enter", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
            host.keyboard.press(key)
        expect(friend.locator("#world .bag .count")).to_have_text("3")
        host.locator("#world .counter").click()
        host.get_by_role("button", name="Add +5").click()
        expect(friend.locator("#world .counter")).to_have_text("8")
