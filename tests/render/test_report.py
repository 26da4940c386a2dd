"""The page of a game, in headless Chromium."""

import shutil
from pathlib import Path

import pytest
from browser import Browser

import goext
from goext.render import html_report

GAME = goext.read_sgf(Path(__file__).parents[2] / "examples" / "game.sgf")


@pytest.fixture(scope="module")
def browser():
    programs = shutil.which("chromium"), shutil.which("chromedriver")
    if None in programs:
        pytest.skip("Chromium is not installed (Debian packages chromium and chromium-driver)")
    browser = Browser(*programs)
    yield browser
    browser.close()


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "game.html"
    path.write_text(html_report(GAME, goext.Reader(effort=2)), "utf-8")
    return path


@pytest.fixture(scope="module")
def reports():
    return list(goext.follow_game(GAME, goext.Reader(effort=2)))


def drawn(browser, selector):
    return set(browser.each(f"#board {selector}", "node.dataset.vertex"))


def assert_shows(browser, report):
    board = GAME.board(report.number)
    assert browser.text("#heading") == f"Move {report.number} of 151"
    for color in goext.Color:
        assert drawn(browser, f"circle.{color}") == set(map(str, board.stones(color)))
    for verdict in ("critical", "dead"):
        strings = [each.string for each in report.strings if str(each.verdict) == verdict]
        assert drawn(browser, f".{verdict}") == {str(stone) for string in strings for stone in string.stones}


def test_stepping_by_keys_buttons_and_slider(browser, page, reports):
    browser.open(page)
    assert_shows(browser, reports[151])
    browser.press("right", "home", "left", "page down", "right")
    browser.click("#forward")
    assert_shows(browser, reports[12])
    browser.click("#slider")
    browser.press("left")
    middle = int(browser.evaluate("document.getElementById('slider').value"))
    assert 70 < middle < 80
    assert_shows(browser, reports[middle])
    assert browser.errors() == []
    assert browser.evaluate("performance.getEntriesByType('resource').length") == 0


def test_jumping_to_missed_chances(browser, page, reports):
    missed = [report for report in reports if report.misses]
    browser.open(page, fragment="#0")
    browser.press("n", "n", "n", "p")
    assert_shows(browser, missed[1])
    assert drawn(browser, ".miss.move") == {str(miss.move) for miss in missed[1].misses}
    browser.click("#misses li:last-child button")
    assert browser.text("#heading").startswith(f"Move {missed[-1].number} ")


def test_a_phone_needs_no_sideways_scrolling_and_can_pick_a_string(browser, page, reports):
    browser.open(page, 360, 740)
    assert browser.evaluate("document.documentElement.scrollWidth") == 360
    browser.click("#strings li:first-child button")
    chosen = drawn(browser, ".critical:not(.aside)")
    (report,) = (each for each in reports[-1].strings if set(map(str, each.string.stones)) == chosen)
    assert (drawn(browser, ".attack"), drawn(browser, ".defense")) == (
        {str(report.attack.move)},
        {str(report.defense.move)},
    )


def test_names_and_comments_stay_text(browser, tmp_path):
    text = '</script></title><!--<b id="bold">$data &amp; 棋 \'\u2028' + "x" * 200
    game = goext.Game(3, 2)
    game.properties.update(PB=[text], EV=[text], KM=["<b>"])
    game.root.add_move("pass", comment=text)
    (tmp_path / "odd.html").write_text(html_report(game), "utf-8")
    browser.open(tmp_path / "odd.html", 360, 740)
    assert [browser.text(selector) for selector in ("h1 span:first-child", "header p", "#comment")] == [text] * 3
    assert "KM[<b>]" in browser.text("#warnings")
    assert (browser.each("b", "1"), browser.errors()) == ([], [])
    assert browser.evaluate("document.documentElement.scrollWidth") == 360
