"""The charts in a real browser."""

import json
import re
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe
from ipywidgets import Box, Layout
from playwright.sync_api import expect

import nexus
from nexus.game import Game, go_to
from nexus.games import GAMES
from nexus.play.session import Session
from nexus_widgets import Dashboard
from nexus_widgets.charts.debrief import GameDebrief
from nexus_widgets.charts.live import LiveCharts
from tests.browser.playing import LAST_VALUES

NAMES = ["Ada", "<i>Ben</i> %{x}", "Cy", "Deepika Raghunathan", "Eli", "Fay"]
PLOT = ".nx-plot .js-plotly-plot"
LARGE = ".nx-chart[data-size=large]"
WATER = f"""(wanted) => {{
    const plots = [...document.querySelectorAll(".nx-plot")];
    return plots.length && plots.every((plot) => String(({LAST_VALUES})(plot, "water")) === String(wanted));
}}"""
# Every piece of text that is too small, outside its box, or on top of another. One with an ellipsis
# has two boxes of its own.
UNREADABLE = """(box) => {
    const texts = [], faults = [], outer = box.getBoundingClientRect();
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
        const parent = node.parentElement, range = document.createRange();
        if (!node.data.trim() || !parent.checkVisibility() || parent.closest(".nx-sr, select")) continue;
        const style = getComputedStyle(parent), size = parseFloat(style.fontSize);
        if (size < 12) faults.push(`small: ${node.data}`);
        range.selectNode(node);
        const cut = style.textOverflow === "ellipsis" ? parent.getBoundingClientRect().right : Infinity;
        for (const { left, right, top, bottom } of range.getClientRects()) {
            const middle = (top + bottom) / 2, half = 0.42 * size;
            const upright = { top: middle - half, bottom: middle + half };
            texts.push({ node, left, right: Math.min(right, cut), ...upright });
        }
    }
    for (const [at, a] of texts.entries()) {
        const out = [outer.left - a.left, a.right - outer.right, outer.top - a.top, a.bottom - outer.bottom];
        if (Math.max(...out) > 0.5) faults.push(`outside: ${a.node.data}`);
        for (const b of texts.slice(0, at)) {
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (a.node !== b.node && Math.min(across, down) > 0.5)
                faults.push(`${a.node.data} covers ${b.node.data}`);
        }
    }
    for (const button of box.querySelectorAll("button")) {
        const { width, height } = button.getBoundingClientRect();
        if (width && Math.min(width, height) < 39.5) faults.push(`small target: ${button.outerHTML}`);
    }
    return faults;
}"""


@cache
def finished(kind):
    seats = max(GAMES[kind].seats)
    game = nexus.new_game(kind, NAMES[:seats], seed=3, preset="classroom")
    Session(game, dict.fromkeys(range(seats), "planner")).run_bots()
    return game


def part_way(kind, share=0.7):
    nodes = finished(kind).node.line()
    return Game(finished(kind).record, nodes[int(share * (len(nodes) - 1))])


def beside_a_board(game, viewer=0):
    charts = LiveCharts(lambda: game)
    charts.follow(viewer)
    return Box([charts], layout=Layout(width="min(100%, 420px)", height="380px"))


def pools(water):
    return [round(each / 2500) for each in water]


def settled(page):
    page.evaluate(
        "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
    )


def resize(page, selector, width, height=None):
    box = page.locator(selector)
    size = f"width: {width}px; " + (f"height: {height}px" if height else "")
    box.evaluate("(box, size) => (box.style.cssText = `flex: none; ${size}`)", size)
    expect(box.locator(".main-svg").first).to_have_attribute("width", str(width))
    settled(page)
    return box


def is_accessible(page, part):
    assert not [found["id"] for found in Axe().run(page, context=part).response["violations"]]


@pytest.mark.parametrize("kind", GAMES)
def test_every_chart_can_be_read_from_a_phone_to_a_projector(stage, kind):
    game = part_way(kind)
    shown = stage.show(lambda: beside_a_board(game), viewport=(1920, 1080))
    page, (charts,) = shown.page, shown.widget.children
    series = [panel["id"] for panel in charts.children[1].shown["figure"]["panels"]]
    expect(page.locator(".nx-chart")).to_have_count(len(series))
    for key in series:
        page.locator(f"[data-series={key}] .nx-chart-tile").dispatch_event("click")
        expect(page.locator(LARGE)).to_have_attribute("data-series", key)
        for size in ((340, 320), (760, 330), (1800, 950)):
            assert resize(page, ".nx-charts", *size).evaluate(UNREADABLE) == [], (key, size)

    page.locator("[data-series=water] .nx-chart-tile").dispatch_event("click")
    expect(page.locator(".nx-chart-name[data-role=line]")).to_have_count(len(game.players))
    expect(page.locator(".nx-chart-name.nx-strong")).to_have_attribute("data-seat", "0")
    expect(page.locator(".nx-chart-name[data-seat='1'] span")).to_contain_text("<i>Ben")
    expect(page.locator(".nx-chart-cause").first).to_be_visible()

    shown.evaluate(lambda: charts.follow(None, expanded=True))
    for view, layout in (("total", "below"), ("mix", "figure"), ("nexus", "figure")):
        shown.evaluate(lambda view=view: charts._act("view", view))
        box = resize(page, ".nx-charts", 340, 600)
        expect(page.locator(".nx-chart-frame")).to_have_attribute("data-layout", layout)
        settled(page)
        assert box.evaluate(UNREADABLE) == [], view
    expect(page.locator(".annotation-text")).to_have_count(len(game.players))


@pytest.mark.parametrize("kind", GAMES)
def test_a_debrief_can_be_read_at_any_width(stage, kind):
    page = stage.show(
        lambda: GameDebrief(finished(kind), 0), theme="dark" if kind == "grid" else "light"
    ).page
    expect(page.locator(LARGE).nth(3)).to_be_visible()
    for width in (340, 700, 1100):
        assert resize(page, ".nx-debrief", width).evaluate(UNREADABLE) == [], width
    expect(page.locator("[data-series=energy] .nx-chart-pin")).to_have_count(2)
    page.get_by_role("button", name="Cy").click()
    expect(page.locator("[data-series=energy] .nx-strong")).to_have_attribute("data-seat", "2")
    is_accessible(page, ".nx-debrief")


def test_the_keyboard_reads_every_point_and_reaches_every_chart(stage):
    game, picked = part_way("grid"), []
    shown = stage.show(lambda: beside_a_board(game), theme="dark")
    page, (charts,) = shown.page, shown.widget.children
    charts.on_pick(picked.append)
    card, press = page.locator(".nx-chart-card"), page.keyboard.press
    expect(page.locator(LARGE)).to_have_attribute("data-series", "energy")
    expect(page.locator(".xtick text, .x2tick text").last).to_have_css("fill", "rgb(176, 185, 198)")
    page.locator(f"{LARGE} .nx-chart-area").focus()
    for key, round, seat in [
        ("End", game.round, 0),
        ("Home", 0, 0),
        ("ArrowRight", 1, 0),
        ("ArrowDown", 1, 1),
    ]:
        press(key)
        assert card.evaluate("({ dataset }) => [+dataset.round, +dataset.seat]") == [round, seat]
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        press(key)
    changes = game.changes().query("seat == 1 and series == 'energy' and round == 3")
    expect(card).to_contain_text(changes.cause.iloc[0])
    is_accessible(page, ".nx-charts")
    ended = game.node.line()[shown.evaluate(lambda: picked[0])]
    assert (ended.seat, str(ended.move), ended.parent.state.clock.round) == (1, "end", 3)

    for key in ("Tab", "ArrowRight", "ArrowRight", "Enter"):
        press(key)
    expect(page.locator(LARGE)).to_have_attribute("data-series", "impact")
    expect(page.locator(f"{LARGE} .nx-chart-area")).to_be_focused()
    shown.evaluate(lambda: (go_to(game, finished("grid").node), charts.refresh()))
    page.wait_for_function(WATER, arg=pools(game.standings().water))
    expect(page.locator(LARGE)).to_have_attribute("data-series", "impact")
    for key in ("Shift+Tab", "Enter"):
        press(key)
    expect(page.locator(LARGE)).to_have_attribute("data-series", charts.children[1].shown["figure"]["lead"])
    expect(page.locator(f"{LARGE} .nx-chart-area")).to_be_focused()

    shown.evaluate(lambda: (charts.follow(0, expanded=True), charts._act("view", "mix")))
    page.locator(".nx-chart-grid").focus()
    press("ArrowRight")
    expect(page.locator(".hovertext")).to_contain_text("Conventional")
    expect(page.locator(".nx-plot [role=status]")).to_contain_text("Conventional")


def test_a_tap_names_the_cause_and_a_swipe_scrolls(stage):
    game = part_way("grid")
    shown = stage.show(lambda: beside_a_board(game), viewport=(390, 844), touch=True)
    page, (charts,) = shown.page, shown.widget.children
    page.add_style_tag(content="body { min-height: 3000px }")
    page.locator("[data-series=water] .nx-chart-tile").tap()
    expect(page.locator(LARGE)).to_have_attribute("data-series", "water")
    label = charts.children[1].shown["figure"]["panels"][2]["labels"][0]
    dot = page.locator(".nx-chart-dot").last.bounding_box()
    x, y = dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2
    page.touchscreen.tap(x, y)
    expect(page.locator(".nx-chart-card")).to_have_attribute("data-round", str(label["round"]))
    expect(page.locator(".nx-chart-card")).to_contain_text("Ada builds")
    expect(page.locator(".nx-chart-card")).to_be_in_viewport(ratio=1)

    touch = page.context.new_cdp_session(page)
    for step in range(8):
        event = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y - 10 * step}]}
        touch.send("Input.dispatchTouchEvent", event)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("scrollY > 20")


def test_a_dashboard_follows_undo_and_is_repriced_and_downloaded(stage):
    game = part_way("grid", 1)
    shown = stage.show(lambda: Dashboard(game))
    page = shown.page
    expect(page.locator(LARGE)).to_have_count(4)
    page.locator("select[data-key=conventional]").select_option("gas")
    history = game.history(priced_as={"conventional": "gas"})
    page.wait_for_function(WATER, arg=pools(history.water[-4:]))
    expect(page.locator("[data-series=water] .nx-chart-heading")).to_contain_text("Gas")
    page.locator("[data-key=figures] summary").click()
    expect(page.get_by_text("Macknick")).to_be_visible()
    page.locator("[data-act=numbers]").click()
    expect(page.locator(".nx-chart-numbers tbody tr")).to_have_count(len(history))
    with page.expect_download() as download:
        page.locator("[data-act=download]").click()
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == len(history) + 1

    # What happens while the plot is hidden shows once it is back.
    page.locator("select[data-key=conventional]").select_option("coal")
    shown.evaluate(lambda: [game.undo() for _ in range(40)])
    page.locator("[data-act=numbers]").click()
    page.wait_for_function(WATER, arg=pools(game.standings().water))
    expect(page.locator(LARGE)).to_have_count(1)


def test_in_jupyterlab_the_library_is_sent_once_and_stays_out_of_the_notebook(lab):
    set_up = """
import nexus, plotly.io
from nexus_widgets import Dashboard, chart
from nexus_widgets.charts import plot
if "game" not in globals():
    plotly.io.renderers.default = "plotly_mimetype+notebook"
    game = nexus.new_game("thirst", ["Ada", "Ben"], seed=3, quick_start=True)
    sent, pack = [], plot._packed_library
    plot._packed_library = lambda: sent.append(1) or pack()
"""
    later = "chart(game) if sent else None"  # since a plain figure brings JupyterLab's own copy
    notebook = lab.open(set_up, "display(Dashboard(game), Dashboard(game))", later, viewport=(1366, 2000))
    page = notebook.page
    expect(page.locator(PLOT)).to_have_count(2)
    notebook.evaluate("[game.play(game.legal_moves()[0]) for _ in range(12)]")
    water = notebook.evaluate("game.standings().water.tolist()")
    page.wait_for_function(WATER, arg=water)
    page.locator(f"{LARGE} .nx-chart-area").first.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".nx-chart-card").first).to_have_attribute("data-seat", "0")
    notebook.reload()
    expect(page.locator(PLOT)).to_have_count(2)
    page.wait_for_function(WATER, arg=water)
    assert notebook.evaluate("[len(sent), len(game.changed)]") == [1, 2]

    expect(page.locator(".legendtext").first).to_have_text("Ada")
    saved = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")
    (output,) = saved["cells"][-1]["outputs"]
    output["data"].pop("image/png", None)  # a still picture, which the extension adds when it has one
    assert list(output["data"]) == ["application/vnd.plotly.v1+json"]
    assert len(json.dumps(saved)) < 200_000


def test_the_charts_say_that_they_are_coming_until_plotly_is_there(stage):
    shown = stage.show(lambda: beside_a_board(part_way("grid")))
    page, held = shown.page, []
    expect(page.locator(LARGE)).to_be_visible()

    def hold(route):
        held.append(route)

    page.route(re.compile("plotly"), hold)
    with page.expect_request(re.compile("plotly")):
        shown.reload()
    while not held:
        page.wait_for_timeout(20)
    expect(page.locator(".nx-plot")).to_have_text("Drawing the charts…")
    (request,) = held
    request.continue_()
    expect(page.locator(LARGE)).to_be_visible()
    expect(page.get_by_text("Drawing the charts…")).to_have_count(0)
