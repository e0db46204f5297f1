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
    wait_for_board,
)
from tests.widgets.screens.sitting import GRID, THIRST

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


def test_in_jupyterlab_a_table_fits_paints_sharply_and_keeps_the_keyboard(lab):
    notebook = lab.open(SET_UP, 'table = Table("grid"); table', pixel_ratio=2, theme="dark")
    page = notebook.page
    by_keyboard(button(page, "Start the game"))
    wait_for_board(page)
    expect(focus_of(page)).to_have_attribute("data-act", "pick")
    expect(page.locator(".nx-screen")).to_be_in_viewport(ratio=0.99)
    canvas = page.locator(".nx-board canvas")
    is_sharp = "canvas => canvas.height >= canvas.clientHeight * devicePixelRatio"
    page.wait_for_function(is_sharp, arg=canvas.element_handle())
    expect(page.locator("[data-menu]").first).to_be_attached()
    by_keyboard(focus_of(page))
    by_keyboard(opened(page).locator(".nx-option"))
    expect(page.locator(".nx-my-turn .nx-round")).to_have_text("Round 1 of 12")
    assert not serious_findings(page)
    by_keyboard(button(page, "End turn"))
    page.keyboard.press("ArrowDown")
    expect(focus_of(page)).to_have_attribute("data-act", "pick")


def test_a_pick_needs_no_link_and_shows_its_effect_beside_the_field(stage):
    page = stage.open(SET_UP, DUEL, files={"duel.toml": GRID}).page
    wait_for_board(page)
    stage.proxy.cut()
    spot(page, "a2").click()
    expect(opened(page)).to_have_attribute("data-menu", "a2")
    page.locator(".nx-status").hover()
    expect(page.locator('[data-gauge="energy"]')).to_have_attribute("data-preview", "+5 to 10")
    field, menu = spot(page, "a2").bounding_box(), opened(page).bounding_box()
    assert 0 < menu["x"] - field["x"] - field["width"] < 20
    page.keyboard.press("Escape")
    expect(opened(page)).to_have_count(0)
    expect(focus_of(page)).to_have_attribute("value", "a2")
    stage.proxy.mend()


def test_end_turn_is_at_most_five_keys_from_every_control(stage):
    page = stage.open(SET_UP, DUEL, files={"duel.toml": GRID}).page
    type_move(page, "plant a2")
    expect(page.locator("[data-lights]")).to_have_count(1)
    expect(page.locator(".nx-chart").first).to_be_visible()
    page.locator(".nx-screen button").first.focus()
    stops = []
    while focus_of(page).count() and len(stops) < 30:
        stops.append(focus_of(page).get_attribute("data-act"))
        page.keyboard.press("Tab")
    assert stops.index("end") < 5
    page.locator(".nx-log button").last.focus()
    expect(spot(page, "a2")).to_have_attribute("data-lit", "")
    for control in (page.locator(".nx-log button").last, page.locator(".nx-players button").first):
        control.focus()
        page.keyboard.press("End")
        expect(focus_of(page)).to_have_attribute("data-act", "end")


def test_a_doubled_press_is_one_action_on_a_phone(stage):
    shown = stage.open(SET_UP, DUEL, files={"duel.toml": GRID}, viewport=(390, 640), touch=True)
    page = shown.page
    spot(page, "a2").dblclick()  # the second press lands on the menu that has slid up
    expect(opened(page)).to_have_count(1)
    button(page, "End turn").dblclick()
    expect(page.locator(".nx-headline")).to_contain_text("Ben")
    assert shown.evaluate("moves()") == ["end"]


def test_refusals_second_thoughts_undo_and_a_bot_standing_in(stage, monkeypatch):
    monkeypatch.setattr(PAUSE, 0)
    page = stage.open(SET_UP, DUEL, files={"duel.toml": GRID}).page
    blackout = page.locator(".nx-log [data-lights*='d2']")
    type_move(page, "plant e2")
    expect(page.get_by_role("alert").filter(has_text="e2 does not touch")).to_be_visible()
    spot(page, "c1").click()
    option(page, "tap b1 c1").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("This will black out Ben's city on d2.")
    assert not serious_findings(page)
    button(page, "Yes, do it").click()
    blackout.hover()
    expect(spot(page, "d2")).to_have_attribute("data-lit", "")
    button(page, "Undo").click()
    expect(blackout).to_have_count(0)
    button(page, "Redo").click()
    expect(blackout).to_have_count(1)
    type_move(page, " PLANT  a2 ")
    expect(page.get_by_role("log")).to_contain_text("(5 power)")
    button(page, "Undo").click()
    expect(page.get_by_text("in fair play that move stands")).to_be_visible()

    for control in (button(page, "More"), button(page, "Moves"), page.get_by_text("The position in words")):
        by_keyboard(control)
    expect(page.get_by_text("You can type:")).to_be_visible()
    page.keyboard.press("Escape")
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
    type_move(page, "build coal 6")
    expect(page.locator(".tp-plot")).to_have_count(2)
    assert page.locator(".tp-plot").evaluate_all(moving) == [0, 1]
    type_move(page, "end")
    expect(page.locator(".tp-plot")).to_have_count(1)
    assert page.locator(".tp-plot").evaluate_all(moving) == [0]
