"""The play screen and the review of every game, measured at every size."""

from functools import cache
from pathlib import Path

import pytest
from ipywidgets import Box
from playwright.sync_api import expect

import nexus
from nexus.formats.saved_game import write_game
from nexus.game import from_bytes
from nexus.games import GAMES
from nexus.language import _, speaking
from nexus.play.bot_turns import BotTurns
from nexus.play.session import Session
from nexus.translating.languages import shipped_language
from nexus_widgets import Review, Table
from nexus_widgets.games import DISPLAYS
from nexus_widgets.games.presenter import Scene
from nexus_widgets.screens.table.screen import Screen
from tests.browser.playing import button, serious_findings

PHONE, ZOOMED = (360, 640), (683, 384)  # the second is a laptop at 200%
SIZES = [PHONE, (390, 844), (768, 1024), (1024, 700), ZOOMED, (1366, 768)]
PROJECTORS = [(1024, 768), (1920, 1080)]
NAMES = ["Maximiliane", "Ben", "Oluwaseun", "Dee", "Konstantinos", "Flo"]
MEASURE = Path(__file__).with_name("layout.js").read_text(encoding="utf-8").rstrip(";\n")

every_game = pytest.mark.parametrize("kind", DISPLAYS)


def against_bots(game):
    return dict.fromkeys(range(1, len(game.players)), "planner")


@cache
def fullest(kind):
    """The most players at the first seat's turn with the most to say, unless a scenario goes further."""
    if (given := Path(__file__).parents[1] / "widgets" / "games" / kind / "fullest.toml").exists():
        return given.read_bytes()
    seats, found = GAMES[kind].seats[-1], []
    for bot in ("planner", "random"):
        game = nexus.new_game(kind, NAMES[:seats], seed=1, rules={"round_limit": 14})
        session = Session(game, dict.fromkeys(range(seats), bot))
        while session.step() and not game.is_over:
            if game.to_move == 0:
                found.append((len(" ".join(DISPLAYS[kind].in_words(Scene(game.view())))), game, game.node))
    _, game, node = max(found, key=lambda each: each[0])
    return write_game(game.record, node).encode()


def at_its_fullest(kind):
    return from_bytes(fullest(kind), "game")


def faults(page, sizes):
    found = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 150)))")
        found += [
            f"{width}×{height} {fault}" for fault in page.locator(".nx-screen, .nx-review").evaluate(MEASURE)
        ]
    return found


def still(shown):
    shown.page.emulate_media(reduced_motion="reduce")
    expect(shown.page.locator(".nx-chart").first).to_be_attached()
    return shown.page


@every_game
def test_the_first_turn_of_the_fewest_players_in_the_light(stage, kind):
    game = nexus.new_game(kind, NAMES[: GAMES[kind].seats[0]], seed=1, preset="classroom")
    page = still(stage.show(lambda: Table(game, against_bots(game))))
    expect(page.locator(".nx-guiding")).to_be_visible()
    found = faults(page, SIZES)
    assert not serious_findings(page)
    for name in ("Charts", "More", "Moves"):
        button(page, name).click()
        found += [f"{name}: {fault}" for fault in faults(page, [PHONE, ZOOMED, SIZES[2], SIZES[-1]])]
    assert not found, "\n".join(found)
    assert not serious_findings(page)


@every_game
def test_the_fullest_table_of_the_most_players_in_the_dark(stage, kind):
    game = at_its_fullest(kind)
    shown = stage.show(lambda: Table(game, against_bots(game), guide=False), theme="dark", touch=True)
    page = still(shown)
    found = faults(page, SIZES)
    page.locator('.nx-at-stage [data-act="pick"]').first.click()
    assert not serious_findings(page)
    assert page.evaluate("document.getAnimations().length") == 0

    def finish():
        shown.widget.session.set_bot(0, "planner")
        shown.widget.session.run_bots()

    shown.evaluate(finish)
    expect(page.locator(".nx-at-debrief .nx-chart").first).to_be_visible()
    found += [f"Debrief: {fault}" for fault in faults(page, [PHONE, SIZES[-1]])]
    assert not found, "\n".join(found)
    assert not serious_findings(page)


@every_game
@pytest.mark.parametrize("language", ["de", "es"])
def test_a_table_in_another_language_on_the_smallest_phone(stage, kind, language):
    first = nexus.new_game(kind, NAMES[: GAMES[kind].seats[0]], seed=1, preset="classroom")
    full, found = at_its_fullest(kind), []
    with speaking(shipped_language(language)):
        for game in (full, first):
            page = still(stage.show(lambda game=game: Table(game, against_bots(game), guide=game is first)))
            found += faults(page, [PHONE, SIZES[-1]])
        for name in (_("Charts"), _("More"), _("Moves")):
            button(page, name).click()
            found += [f"{name}: {fault}" for fault in faults(page, [PHONE])]
    assert page.locator("html").get_attribute("lang") == language
    assert not found, "\n".join(found)


@every_game
def test_an_onlookers_screen_on_a_projector(stage, kind):
    def projected():
        session = Session(at_its_fullest(kind))
        screen = Screen(session, BotTurns(session, 0, pytest.fail), (), may_download=False)
        return Box([screen]).add_class("nx-frame").add_class("nx-projector")

    found = faults(still(stage.show(projected)), PROJECTORS)
    assert not found, "\n".join(found)


@every_game
@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_the_review_of_the_fullest_table(stage, kind, language):
    game = at_its_fullest(kind)
    with speaking(shipped_language(language)):
        page = still(stage.show(lambda: Review(game)))
    page.get_by_role("slider").press("End")
    found = faults(page, [*SIZES, (1280, 720), (1440, 900)])
    assert not found, "\n".join(found)


def test_the_measuring_finds_each_kind_of_fault(stage):
    page = still(stage.show(lambda: Table(at_its_fullest("grid"), guide=False)))
    spoilers = {
        "text of": ".nx-advice { font-size: 11px }",
        "cut off": ".nx-aim { max-width: 30px }",
        "lies on": ".nx-advice { margin-top: -20px !important }",
        "target of": ".nx-tools button { max-height: 30px; min-height: 0 !important }",
        "spills out": ".nx-tools button { max-width: 20px; min-width: 0 !important }",
        "out of sight": ".nx-end { translate: 0 900px }",
    }
    page.add_style_tag(content="".join(spoilers.values()))
    found = "\n".join(faults(page, SIZES[-1:]))
    assert [kind for kind in spoilers if kind not in found] == []
