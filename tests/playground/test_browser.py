"""A first turn in real Chromium, at a phone's size. SCREENSHOTS names a folder for pictures."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def address():
    command = [sys.executable, "-m", "bot", "playground", "--no-browser"]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as playground:
        try:
            yield playground.stdout.readline().split()[-1]
        finally:
            playground.terminate()


@pytest.fixture
def page(address):
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-quic", *OFFLINE]
        )
        page = browser.new_page(viewport={"width": 400, "height": 800})
        errors, urls = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("request", lambda request: urls.append(request.url))
        page.goto(address)
        page.wait_for_selector("article")
        yield page
        assert errors == []
        assert all(url.startswith(address) for url in urls)


def settle(page):
    page.wait_for_selector("body:not(.busy)")


def send(page, line):
    page.locator("#line").press_sequentially(line)
    page.keyboard.press("Enter")
    settle(page)


def tap(page, label):
    page.get_by_role("button", name=label).last.click()
    settle(page)


def expect_map_in_view(message):
    picture = message.locator("img")
    expect(picture).to_be_in_viewport(ratio=0.99)
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    assert picture.bounding_box()["width"] == 400


def test_a_newcomer_plays_a_typed_turn(page, tmp_path):
    def shoot(name):
        page.screenshot(path=Path(os.environ.get("SCREENSHOTS", tmp_path)) / f"{name}.png")

    messages = page.locator("article")
    shoot("1-opening")
    placing = page.inner_text("#hint code")
    send(page, placing)
    expect_map_in_view(messages.last)

    # Wherever the deal put them, the reinforcements are enough for three dice.
    origin = re.fullmatch(r"/place (.+) \d+", placing)[1]
    page.fill("#line", f"/attack {origin} to ")
    attack = page.locator("#suggestions button").first.inner_text()
    target = attack.partition(" to ")[2].removesuffix(" blitz")
    shoot("2-suggestions")
    page.fill("#line", "")
    send(page, f"/attack {origin} {target} 3")
    reply = messages.filter(has_text="used /attack")
    expect(reply.locator("p", has_text="against")).to_be_in_viewport(ratio=0.99)
    expect_map_in_view(reply)
    shoot("3-dice")

    reply.locator("img").click()
    assert page.locator("#viewer img").bounding_box()["width"] > 800
    shoot("4-full-size")
    tap(page, "Close")

    if page.inner_text("#hint code").startswith("/occupy"):
        send(page, "/occupy all")
    send(page, "/end")
    ending = messages.filter(has_text="used /end")
    expect(ending.locator("p").first).to_be_in_viewport()
    ending.first.screenshot(path=Path(os.environ.get("SCREENSHOTS", tmp_path)) / "turn.png")
    moves = page.locator("article:has-text('used /end') ~ article p", has_text="is next")
    moves.first.scroll_into_view_if_needed()
    expect(moves.first).to_be_in_viewport()
    expect(messages.last).to_contain_text("Round 2")
    shoot("5-computers")

    expect(page.locator("#dm .badge")).to_have_text("2")
    page.click("#dm")
    expect(messages.last).to_contain_text("It's your turn")
    expect_map_in_view(messages.last)
    shoot("6-dm")
    tap(page, "Take my turn")
    expect(messages.last.locator("button").first).to_be_in_viewport()
    shoot("7-panel")
    tap(page, "Open the game")
    expect(page.locator("#channel")).to_have_attribute("aria-selected", "true")


@pytest.mark.slow
def test_an_edited_panel_is_in_view_and_a_menu_entry_can_be_chosen_twice(page):
    placing = page.inner_text("#hint code")
    tap(page, "Take my turn")
    tap(page, "More…")
    panel = page.locator("article.private").first
    for _ in range(3):
        send(page, "/map")
    tap(page, "Type an order")
    page.fill("#form input", placing)
    page.keyboard.press("Enter")
    expect(panel.locator("p", has_text="placed")).to_be_in_viewport(timeout=30_000)
    expect_map_in_view(panel)

    send(page, "/riskmod reset")
    tap(page, "Confirm")
    send(page, "/risk new")
    for _ in range(2):
        menu = page.get_by_label("Host: invite, add or remove a player").last
        menu.select_option(label="Add a simple computer player")
        settle(page)
        expect(menu).to_have_value("")
    expect(page.locator("article").last).to_contain_text("3 of 8")


def expect_whole_in_view(message):
    """With its news, its picture and every control, of which there are few."""
    expect(message).to_be_in_viewport(ratio=0.99)
    expect_map_in_view(message)
    assert message.locator(".row button").count() <= 8
    assert message.locator("select").count() <= 1


@pytest.mark.slow
def test_placing_attacking_and_planning_fit_a_phone(page):
    for _ in range(3):
        send(page, "/turn")
        panel = page.locator("article.private").last
        expect(panel).to_contain_text("to place")
        expect_whole_in_view(panel)
        for label in (r"^\+", "^Blitz", "^More…", "^Plan…", "^Blitz", "^Go$"):
            panel.get_by_role("button", name=re.compile(label)).first.click()
            settle(page)
            if label != "^More…":
                expect_whole_in_view(panel)
        expect(panel.get_by_role("button", name="End turn")).to_be_in_viewport(ratio=0.99)
        waiting = page.locator("#dm .badge").inner_text()
        tap(page, "End turn")
        expect(page.locator("#dm .badge")).not_to_have_text(waiting, timeout=60_000)
    expect(panel).to_contain_text("You ended the turn")


def test_a_turn_is_played_by_answering_the_dm_as_the_readme_shows(page):
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    messages = page.locator("article")
    page.click("#dm")
    expect_whole_in_view(messages.last)
    plan, go = re.findall(r"^> \*\*You:\*\* (.+)$", readme, re.MULTILINE)
    send(page, plan)
    expect(messages.last).to_contain_text("Blitz Peru → Venezuela")
    expect_whole_in_view(messages.last)
    send(page, go)
    expect(messages.filter(has_text="took Venezuela")).to_contain_text("Your new card")
