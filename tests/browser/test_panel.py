"""Doubled presses, and typing that is not yet stored."""

import time

import pytest
from ipywidgets import Box
from markupsafe import Markup
from playwright.sync_api import expect

from nexus_widgets.panel import Panel
from tests.hosts.server.serving import wait_until
from tests.widgets.screens.sitting import GRID, moves

BUTTONS = Markup(
    """<p style="height: 50px">Turn <output>{0}</output></p>
    <button class="nx-button" data-act="end" value="{0}" data-key="end">End</button>
    <p style="margin: 50px 0"><button class="nx-button" data-act="next" data-repeat>Next</button></p>
    <form data-act="type"><input type="text" name="move" value="end"></form>"""
)
FIELD = Markup(
    """<textarea data-act="write" data-draft="why" data-owner="{0}" data-stored="{2}">{1}</textarea>
    <span data-saved="why">Saved</span><span data-unsaved="why">Not yet</span>"""
)
# Both presses come from the page's own clock, since a busy test machine could not keep the gap.
TWICE = """async (gap) => {
  const { x, y } = document.querySelector("[data-act=end]").getBoundingClientRect();
  const spot = { clientX: x + 9, clientY: y + 9, detail: 1, bubbles: true };
  const press = () => document.elementFromPoint(x + 9, y + 9).dispatchEvent(new MouseEvent("click", spot));
  press();
  await new Promise((done) => setTimeout(() => done(press()), gap));
}"""


class Turns(Panel):
    def __init__(self):
        super().__init__(self.act)
        self.heard, self.delay = [], 0
        self.show(BUTTONS.format(0))

    def act(self, action, value):
        time.sleep(self.delay)
        self.heard.append(action)
        self.show(BUTTONS.format(len(self.heard)))


def test_a_doubled_or_delayed_press_is_one_action_and_presses_on_purpose_all_count(stage):
    shown = stage.show(Turns, touch=True)
    page, turns = shown.page, shown.widget
    end, box = page.get_by_role("button", name="End"), page.get_by_role("textbox")

    def counted(*actions):
        page.locator(".nx-shield").first.wait_for(state="detached")
        page.get_by_role("button", name="Next").click()  # it comes after whatever is on its way
        wait_until(lambda: turns.heard[-1:] == ["next"] and len(turns.heard) > len(actions))
        assert turns.heard == [*actions, "next"]
        expect(page.locator("output")).to_have_text(str(len(turns.heard)))
        shown.evaluate(turns.heard.clear)

    end.wait_for()
    for gap in (120, 300):
        page.evaluate(TWICE, gap)
        counted("end")
    end.dblclick()
    counted("end")
    for press in (end.click, end.tap):
        for done in (1, 2, 3):
            press()
            expect(page.locator("output")).to_have_text(str(done))
            wait_until(lambda done=done: len(turns.heard) == done)
        counted("end", "end", "end")
    page.get_by_role("button", name="Next").dblclick()
    counted("next", "next")
    box.focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    counted("type")

    turns.delay = 1.5
    for _ in range(2):
        box.press("Enter")
        page.locator(".nx-shield").first.wait_for(state="detached")
    turns.delay = 0
    counted("type")


def test_a_double_click_on_end_turn_does_not_end_the_next_pupils_turn(stage):
    cells = "import nexus, nexus_widgets", "table = nexus_widgets.Table(nexus.load('duel.toml')); table"
    shown = stage.open(*cells, files={"duel.toml": GRID})
    for turns, gap in enumerate((120, 300), 1):
        shown.page.locator("[data-act=end]").click(trial=True)
        version = shown.page.locator(".nx-status").get_attribute("data-version")
        shown.page.evaluate(TWICE, gap)
        expect(shown.page.locator(".nx-status")).not_to_have_attribute("data-version", version)
        shown.page.locator("[data-act=drawer][data-key=more]").click()  # it comes after both presses
        shown.page.locator("[data-act=drawer][data-escape]").click()
        assert moves(shown.evaluate("table.game")) == ["end"] * turns


class Answers:
    """Each pupil's text, which is stored only when the test says so."""

    def __init__(self):
        self.pupil, self.held, self.stored, self.heard = "ada", {}, {}, []

    def make(self):
        self.panel = Panel(on_text=self.typed)
        self.draw()
        return self.panel

    def typed(self, action, text, base):
        self.heard.append((self.pupil, text, base))
        self.held[self.pupil] = text

    def draw(self):
        self.panel.show(
            FIELD.format(self.pupil, self.held.get(self.pupil, ""), self.stored.get(self.pupil, ""))
        )

    def store(self, text):
        wait_until(lambda: self.held.get(self.pupil) == text, text)
        self.stored |= self.held
        self.draw()


@pytest.fixture
def answers():
    return Answers()


def drafts(page):
    return page.evaluate("Object.keys(localStorage).length")


def test_saved_means_stored_and_text_outlives_a_cut_link_with_the_text_it_was_typed_over(stage, answers):
    page = stage.show(answers.make).page
    field, saved = page.get_by_role("textbox"), page.locator("[data-saved]")
    field.press_sequentially("ab ")
    expect(saved).to_be_hidden()
    answers.store("ab ")
    expect(saved).to_be_visible()
    assert ([base for _, _, base in answers.heard], drafts(page)) == (["", "a", "ab"], 0)

    stage.proxy.cut()
    field.press("c")
    assert (saved.is_visible(), page.locator("[data-unsaved]").is_visible()) == (False, True)
    answers.held["ada"] = answers.stored["ada"] = "from another tab"
    stage.proxy.mend()
    answers.store("ab c")
    assert answers.heard[-1] == ("ada", "ab c", "ab ")
    expect(field).to_have_value("ab c")
    expect(saved).to_be_visible()


def test_a_draft_is_its_owners_alone_until_it_is_stored_or_forgotten(stage, answers):
    shown = stage.show(answers.make)
    field = shown.page.get_by_role("textbox")
    field.press_sequentially("mine")
    wait_until(lambda: answers.held.get("ada") == "mine")
    answers.pupil, answers.held, answers.heard = "ben", {"ada": "mi"}, []
    answers.draw()
    expect(field).to_have_value("")
    shown.reload()
    expect(field).to_have_value("")

    answers.pupil = "ada"
    answers.draw()
    expect(field).to_have_value("mine")
    assert wait_until(lambda: answers.heard)[:] == [("ada", "mine", "mi")]  # it grew from what Python holds
    answers.panel.forget_drafts("ada")
    expect(field).to_have_value("mi")
    assert drafts(shown.page) == 0


HOLD_FRAMES = """() => {
  const held = [];
  window.requestAnimationFrame = (job) => held.push(job);
  window.setTimeout = () => 0; // nothing runs out of patience
  window.frame = () => {
    for (const job of held.splice(0)) job();
    return [...document.querySelectorAll(".nx-content")].map((content) => content.textContent);
  };
}"""


def test_a_panel_that_gives_way_does_so_for_one_frame_and_one_that_goes_along_asks_for_none(stage):
    def panels():
        made = [Panel() for _timing in range(3)]
        for panel, timing in zip(made, ("after", "along", "first"), strict=True):
            panel.timing = timing
            panel.show("0")
        return Box(made)

    shown = stage.show(panels)
    page, (after, along, first) = shown.page, shown.widget.children
    expect(page.locator(".nx-content")).to_have_text(["0", "0", "0"])
    page.evaluate(HOLD_FRAMES)

    def frame_after(text, *changing):
        for panel in changing:
            panel.show(text)
        first.error = text  # shown at once, so all before it has come
        wait_until(lambda: page.evaluate("document.querySelectorAll('.nx-error')[2].textContent") == text)
        return page.evaluate("frame()")

    assert frame_after("1", along) == ["0", "0", "0"]
    assert frame_after("2", after, first) == ["0", "1", "2"]
    assert frame_after("3", first) == ["2", "1", "3"]
    assert frame_after("4", after) == ["4", "1", "3"]
