"""Each way of playing, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    LAST_VALUES,
    SET_UP,
    button,
    by_keyboard,
    by_mouse,
    by_touch,
    option,
    play_to_the_end,
    serious_findings,
    spot,
    type_move,
)
from tests.widgets.screens.sitting import THIRST

PAUSE = "nexus_widgets.screens.table.table.BOT_PAUSE"
DUEL = 'table = Table(nexus.load("duel.toml")); table'


def focus_of(page):
    return page.locator(".nx-screen :focus")


def opened(page):
    return page.locator(".nx-menu")


@pytest.mark.parametrize("kind", ["grid", "thirst"])
def test_a_whole_game_by_mouse_touch_and_keyboard_in_turn_ends_in_its_debrief(stage, kind, monkeypatch):
    monkeypatch.setattr(PAUSE, 0)
    cell = f"table = Table(classroom({kind!r}, quick_start=True), BOTS); table"
    shown = stage.open(SET_UP, cell, touch=True)
    page = shown.page
    page.emulate_media(reduced_motion="reduce")
    play_to_the_end(shown, by_mouse, by_touch, by_keyboard)
    assert shown.evaluate("table.game.is_over")
    expect(page.locator(".nx-at-debrief .nx-chart").first).to_be_visible()
    expect(focus_of(page)).to_have_text("See the board")
    button(page, "See the board").click()
    expect(page.locator(".nx-at-stage")).to_be_visible()
    is_charted = f"([plot, energy]) => ({LAST_VALUES})(plot, 'energy')[0] === energy"
    plot, standing = page.locator(".nx-at-charts .nx-plot"), shown.evaluate("table.game.standings().iloc[0]")
    page.wait_for_function(is_charted, arg=[plot.element_handle(), float(standing["energy"])])

    expect(page.locator(".nx-sheet")).to_have_count(0)
    button(page, "More").click()
    button(page, "Players").click()
    page.get_by_role("combobox", name="Ben").select_option(label="Normal bot")
    expect(page.locator(".nx-players button").last).to_have_attribute("title", "Normal bot")
    button(page, "Game").click()
    button(page, "Call the last round").click()
    button(page, "Make it the last round").click()
    expect(page.locator(".nx-round")).to_have_text("Last round")
    button(page, "End turn").click()
    expect(page.get_by_role("heading", name="The game stops after round 1, with no winner.")).to_be_visible()


def hand_to(page, name):
    expect(page.locator(".nx-cover")).to_contain_text(name)
    expect(page.locator('[value^="hand:"], [data-menu], [data-gauge]')).to_have_count(0)
    button(page, f"I am {name}").click()
    expect(page.locator("[data-menu]").first).to_be_attached()


def test_nothing_of_a_covered_seat_reaches_the_browser_and_nothing_acts_for_it(stage):
    shown = stage.open(SET_UP, DUEL, files={"duel.toml": THIRST})
    page, sent = shown.page, []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sent.extend([frame])))
    shown.reload()
    hand_to(page, "Ada")
    for move in ("build coal 6", "water s1 2", "end"):
        type_move(page, move)
    expect(button(page, "I am Ben")).to_be_visible()
    for move in ("build x 1", "discard peat"):
        type_move(page, move)
        expect(page.get_by_role("alert").filter(has_text="Pass the screen to Ben first")).to_be_visible()
    assert shown.evaluate("moves()") == ["build coal 6", "water s1 2", "end"]
    everything = "".join(map(str, sent))
    assert "hand:coal" in everything
    assert "hand:peat" not in everything
    assert "discard peat" not in everything
    assert not serious_findings(page)
    hand_to(page, "Ben")
    expect(spot(page, "hand:peat")).to_be_visible()


def choose(page, place, move):
    page.locator(f'[data-act="pick"][value="{place}"]:visible').last.click()
    option(page, move).click()


def test_two_people_trade_cut_in_and_swap_and_a_half_filled_trade_outlasts_a_redraw(stage):
    shown = stage.open(SET_UP, DUEL, files={"duel.toml": THIRST})
    page = shown.page
    hand_to(page, "Ada")
    spot(page, "trade").click()
    opened(page).get_by_role("checkbox", name="Coal").check()
    opened(page).get_by_label("Water to give").select_option("2")
    shown.evaluate("table.session.commit()")  # as when a late pupil sits down
    expect(page.locator('.nx-menus[data-version="1"]')).to_be_attached()
    opened(page).get_by_label("A card to ask for").first.select_option("peat")
    assert not serious_findings(page)
    button(page, "Send the offer").click()
    hand_to(page, "Ben")
    page.keyboard.press("Escape")  # a question that the game waits for stays
    option(page, "accept").click()
    hand_to(page, "Ada")
    spot(page, "hand:peat").click()
    opened(page).get_by_label("Other choices").select_option(index=1)
    button(page, "OK").click()
    expect(opened(page)).to_have_count(0)

    page.locator(".nx-players button").last.click()
    button(page, "Let Ben play out of turn").click()
    hand_to(page, "Ben")
    choose(page, "hand:levy", "play levy p1")
    button(page, "Go on").click()
    hand_to(page, "Ada")
    page.locator(".nx-players button").last.click()
    opened(page).locator('[value="s2"]').click()
    button(page, "Offer this in a swap").click()
    hand_to(page, "Ben")
    option(page, "decline").click()
    hand_to(page, "Ada")
    offer, accept, build, *rest = shown.evaluate("moves()")
    assert (offer, accept, build[:10]) == ("offer p2 coal 2 water for peat", "accept", "build peat")
    assert rest == ["play levy p1", "swap s1 s2", "decline"]


def test_a_person_interrupts_a_bot_and_picks_the_source_that_pays_a_penalty(stage, monkeypatch):
    monkeypatch.setattr(PAUSE, 3600)
    cell = """def levy(view):
    return "play levy p2" if "levy" in view.hand else view.legal_moves[-1]
table = Table(nexus.load("duel.toml"), {0: levy}); table"""
    shown = stage.open(SET_UP, cell, files={"duel.toml": THIRST})
    page = shown.page
    expect(button(page, "Wait for me")).to_be_visible()
    expect(page.locator(".nx-menus[data-tell]")).to_be_attached()
    spot(page, "hand:peat").click()
    expect(button(page, "Go on")).to_be_visible()  # a pick is enough to make the bot wait
    option(page, "build peat 1").click()  # and a play lets it go on
    option(page, "pay s3 1").click()
    expect(option(page, "pay s2 2")).to_be_visible()
    assert shown.evaluate("moves()") == ["build peat 1", "play levy p2", "pay s3 1"]


def test_a_closed_menu_keeps_its_form_for_its_player_alone(stage):
    shown = stage.open(SET_UP, DUEL.replace("))", "), open_hands=True)"), files={"duel.toml": THIRST})
    page, levy = shown.page, opened(shown.page).get_by_role("checkbox", name="Levy")
    spot(page, "trade").click()
    levy.check()
    page.keyboard.press("Escape")
    type_move(page, "water s1 1")
    expect(page.locator('.nx-menus[data-version="1"]')).to_be_attached()
    spot(page, "trade").click()
    expect(levy).to_be_checked()
    expect(opened(page).get_by_label("Water to give").locator("option").last).to_have_text("7 water")
    shown.evaluate("[table.game.play(move) for move in ('build coal 6', 'end')] and None")
    expect(page.locator(".nx-headline")).to_contain_text("Ben")
    expect(opened(page)).to_have_count(0)
    spot(page, "trade").click()
    expect(levy).not_to_be_checked()


def test_what_is_built_moves_and_what_the_next_player_already_had_does_not(stage):
    page = stage.open(SET_UP, DUEL.replace("))", "), open_hands=True)"), files={"duel.toml": THIRST}).page
    page.add_style_tag(content=".tp-plot { animation-duration: 600s !important }")
    moving = "plots => plots.map((plot) => plot.getAnimations().length)"
    page.locator(".tp-plot").evaluate("plot => plot.getAnimations().forEach((motion) => motion.finish())")
    type_move(page, "build coal 6")
    expect(page.locator(".tp-plot")).to_have_count(2)
    assert page.locator(".tp-plot").evaluate_all(moving) == [0, 1]
    type_move(page, "end")
    expect(page.locator(".tp-plot")).to_have_count(1)
    assert page.locator(".tp-plot").evaluate_all(moving) == [0]
