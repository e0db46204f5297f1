"""Play at a table in the browser, by mouse, touch or keyboard."""

from itertools import cycle

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SET_UP = """
import nexus
from nexus_widgets import Table

BOTS = {1: "planner", 2: "planner"}

def classroom(kind, seed=2, **options):
    return nexus.new_game(kind, ["Ada", "Ben", "Cy"], seed=seed, preset="classroom", **options)

def plan():
    advice, view = table.session.hint(0), table.game.view(0)
    move = table.game.record.rules.parse(str(advice.move), ())
    return table.session.version, table._screen._display.presenter.spot_of(view, move), str(move)

def moves():
    return [str(node.move) for node in table.game.node.line()[1:]]
"""

# The key that brings the focus nearer to an element, or null once it is there.
NEXT_KEY = """(target) => {
  const here = document.activeElement;
  if (here === target) return null;
  if (target.closest("[data-arrows]")?.contains(here)) {
    const [from, to] = [here, target].map((node) => node.getBoundingClientRect());
    const down = to.y + to.height / 2 - from.y - from.height / 2;
    const across = to.x + to.width / 2 - from.x - from.width / 2;
    const ways = { ArrowDown: down, ArrowUp: -down, ArrowRight: across, ArrowLeft: -across };
    // Whoever comes back to a place tries the next best way from it.
    if (here.bound !== target) Object.assign(here, { bound: target, tries: 0 });
    return Object.keys(ways).sort((a, b) => ways[b] - ways[a])[here.tries++ % 4];
  }
  return here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
}"""

# The last value of each player's line in one of a plot's charts, whether that is large or small.
LAST_VALUES = """(plot, series) => {
  const large = (plot.querySelector(".js-plotly-plot")?.data ?? [])
    .filter(({ meta }) => meta?.role === "line" && meta.series === series)
    .map(({ meta, y }) => [meta.seat, y.at(-1)]);
  const small = [...plot.querySelectorAll(`[data-series="${series}"] path[data-role="line"]`)]
    .map((path) => [path.dataset.seat, Number(path.getAttribute("d").split(" ").at(-1))]);
  return [...large, ...small].sort(([a], [b]) => a - b).map(([, value]) => value);
}"""


def by_mouse(control):
    control.click()


def by_touch(control):
    control.tap()


def by_keyboard(control):
    expect(control).to_be_visible()
    for _ in range(120):
        if (key := control.evaluate(NEXT_KEY)) is None:
            control.page.wait_for_function("!document.querySelector('.nx-shield')")  # not a doubled press
            control.page.keyboard.press("Enter")
            return
        control.page.keyboard.press(key)
    raise AssertionError(f"The keyboard cannot reach {control}")


def button(page, name):
    return page.locator(".nx-frame").get_by_role("button", name=name, exact=True)


def spot(page, name):
    return page.locator(f'.nx-at-stage [data-act="pick"][value="{name}"]').first


def option(page, move):
    return page.locator(f'.nx-menu button[value$=":{move}"]')


def type_move(page, move):
    box = page.get_by_placeholder("Type a move")
    box.fill(move)
    box.press("Enter")


def play_planned_move(notebook, use):
    """Play seat 0's next move as the planner would, with the table's own controls."""
    page = notebook.page
    version, place, move = notebook.evaluate("plan()")
    expect(page.locator(f'.nx-menus[data-version="{version}"]')).to_be_attached()
    if move == "end":
        use(button(page, "End turn"))
    else:
        if not option(page, move).count() and spot(page, place).is_visible():
            if page.locator(".nx-menu").count():
                use(page.locator(".nx-menu [data-close]"))
            use(spot(page, place))
        if not option(page, move).count():  # an odd amount, or an offer
            use(button(page, "Hint"))
        use(option(page, move))
    moved_on = page.locator(f'.nx-menus:not([data-version="{version}"])')
    expect(moved_on.or_(page.get_by_role("alertdialog"))).to_be_attached()
    if not moved_on.count():
        use(button(page, "Yes, do it"))
    expect(moved_on).to_be_attached()


def play_to_the_end(notebook, *ways):
    """Each move is made in the next of these ways."""
    result = notebook.page.locator(".nx-outcome")
    for use in cycle(ways):
        expect(notebook.page.locator(".nx-status.nx-my-turn").or_(result)).to_be_visible()
        if result.is_visible():
            return
        play_planned_move(notebook, use)


def wait_for_board(page):
    """Wait until the middle of the canvas has been painted."""
    page.wait_for_function(
        """() => {
          const canvas = document.querySelector(".nx-board canvas");
          return canvas?.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3] > 0;
        }"""
    )


def serious_findings(page):
    found = (
        Axe().run(page, context=".nx-frame", options={"resultTypes": ["violations"]}).response["violations"]
    )
    return [
        (finding["id"], node["html"][:200], node.get("failureSummary"))
        for finding in found
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"]
    ]
