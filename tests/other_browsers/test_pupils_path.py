"""A pupil's path in Firefox and WebKit. A plain `pytest` leaves it out, and `.ci/run` runs it.

To keep screenshots, name a folder in NEXUS_SHOTS.
"""

import os
from pathlib import Path

import pytest

from nexus.classroom.submission import SUFFIX, load_submission, read_submission
from nexus.cli import main
from nexus.games import GAMES
from tests.browser.web_space import web_space
from tests.hosts.server.serving import watched
from tests.other_browsers.drivers import firefox, webkit

LESSON = """# Look back
```ask
id = "thirst"
wording = "Which needs cooling water?"
choices = [
  { id = "coal", text = "A coal plant", right = true, feedback = "Its steam must be cooled." },
  { id = "wind", text = "A wind farm", feedback = "It boils nothing." },
]
```

```choose_game
kind = "grid"
```

```review
```

```write
id = "why"
wording = "Explain your choice."
```
"""
NAMES = ("Dee", "Cy", "Ben", "Ada")  # one for each game, and the last does the lesson
WHY = "It boils water."
ENTER, RIGHT = "\ue007", "\ue014"
PAINTED = """() => [...document.querySelectorAll(".nx-at-stage canvas")].every((canvas) =>
  canvas.getContext("2d").getImageData(0, canvas.height * 0.75, canvas.width, 1).data.some(Boolean))"""
# WebKit asks where to save, in a window that its driver cannot reach.
KEEP_DOWNLOAD = """() => {
  HTMLAnchorElement.prototype.click = async function () {
    window.downloaded = await (await fetch(this.href)).text();
  };
}"""
# Gives the buttons whose picture lies over their words.
CROWDED = """() => [...document.querySelectorAll(".nx-shop button")].filter((button) =>
  button.querySelector("[data-art]").getBoundingClientRect().bottom >
  button.querySelector("b").getBoundingClientRect().top + 1
).map((button) => button.textContent)"""
TABLET, LAPTOP = (768, 1024), (1366, 768)


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "look-back.lesson.md").write_text(LESSON, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def site(lessons, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", "--out", str(folder), "--lessons", str(lessons)]) == 0
    with web_space(folder) as origin:
        yield origin


@pytest.fixture(params=[firefox, webkit])
def browser(request, tmp_path):
    (home := tmp_path / "home").mkdir()
    with request.param(home) as browser:
        folder = Path(os.environ.get("NEXUS_SHOTS", tmp_path))
        browser.keep = lambda name: browser.screenshot(folder / f"{request.node.name}-{name}.png")
        yield browser
        browser.keep("end")
        browser.check_for_errors()


def make_moves(browser, game):
    """Takes hints until the log has grown by a move of this player's, twice."""
    browser.see(".nx-my-turn")
    browser.wait(PAINTED)
    browser.see(".nx-plot svg")
    assert not browser.call("() => document.querySelector('.nx-old-browser').offsetHeight")
    for _ in range(2):
        browser.see(".nx-my-turn")
        version = browser.call("() => document.querySelector('.nx-menus').dataset.version")
        browser.click("[data-act=hint]")
        browser.see(".nx-menu .nx-hinted")
        browser.click(".nx-menu .nx-hinted")
        browser.wait("(old) => document.querySelector('.nx-menus').dataset.version !== old", version)
    browser.keep(game)
    assert browser.call(CROWDED) == []


def work_through_the_lesson(browser):
    browser.click("[data-question=thirst] [value=coal]")
    browser.click("[data-question=thirst] button")
    browser.see("[data-question=thirst] .nxc-right")
    browser.click("[data-act=sample]")
    browser.see(".nx-review .nx-plot svg")
    at = int(browser.attribute(".nx-review .nx-bar", "data-at"))
    browser.click("[data-act=step][value='1']")
    browser.see(f".nx-bar[data-at='{at + 1}']")
    top = browser.call("() => scrollY")
    for step in range(2, 12):
        browser.press(RIGHT)
        browser.see(f".nx-bar[data-at='{at + step}']")
    assert browser.call("() => scrollY") == top
    browser.keep("replay")
    browser.write(".nxc-write textarea", WHY)
    browser.see(f".nxc-write textarea[data-stored='{WHY}']")


def check_hand_in(work):
    assert (work.pupil.name, work.answer("thirst").right, work.answer("why").answer) == ("Ada", True, WHY)


def test_on_the_class_server(browser, lessons, tmp_path):
    browser.resize(*TABLET)
    with watched(tmp_path / "class", "--lessons", str(lessons)) as served:
        for table, game in enumerate(GAMES):
            [code] = served.set_up(game)
            browser.go(f"{served.origin}/join?code={code}")
            browser.write("[name=name]", f"{NAMES[table - len(GAMES)]}{ENTER}")
            browser.click("[data-act=ask]")
            browser.click("[data-act=start]")
            make_moves(browser, game)
            assert [node.seat for node in served.game(table).node.line()[1:]].count(0) >= 2
            if table < len(GAMES) - 1:
                browser.go(f"{served.origin}/leave")
                browser.click("[data-forget] button")
                browser.see("[name=code]")
        browser.go(f"{served.origin}/lessons/look-back")
        work_through_the_lesson(browser)
        browser.click("[data-act=hand-in] button")
        browser.see("[data-state=handed-in]")
        [path] = served.folder.rglob(f"look-back{SUFFIX}")
        check_hand_in(load_submission(path))


def test_on_the_site(browser, site):
    browser.resize(*LAPTOP)
    for game in GAMES:
        browser.go(f"{site}/{game}.html")
        make_moves(browser, game)
    browser.go(f"{site}/look-back.html")
    work_through_the_lesson(browser)
    browser.write("[data-act=hand-in] [name=name]", "Ada")
    browser.call(KEEP_DOWNLOAD)
    browser.click("[data-act=hand-in] button")
    check_hand_in(read_submission(browser.wait("() => window.downloaded").encode(), "the download"))
