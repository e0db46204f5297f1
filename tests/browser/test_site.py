"""`nexus site` in Chromium, from a sub-folder of a plain web space. The first build downloads the runtime."""

import io
import json
import os
import re
import shutil
import zipfile
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import nexus
from nexus.classroom.submission import read_submission
from nexus.cli import main
from nexus.course.syllabus import lessons_and_checks, shipped_folder
from nexus.hosts.site.downloads import npm_package
from nexus.hosts.site.packs import unpacker
from tests.browser.harness import WatchedPages
from tests.browser.playing import spot, wait_for_board
from tests.browser.web_space import wait_until_started, web_space
from tests.language.marked import bare_on_page, marked_po

SCORM_RUN_TIME = (
    "scorm-again@3.4.3",
    "Zbe+7ArMUbT1lVnqYxsbGRfI9JD9JVqEPzZLQdk0nfNmcDYJ404rMO9nbkQ0Hzwux5uACF9zKsvc29Q/ZzMOdg==",
)
KETTLE = """# Our kettle
Some text.

```ask
id = "thirst"
wording = "Which needs cooling water?"
choices = [
  { id = "coal", text = "A coal plant", right = true, feedback = "Its steam must be cooled." },
  { id = "wind", text = "A wind farm", feedback = "It boils nothing." },
]
```

```write
id = "why"
wording = "Explain your choice."
```
"""
PLATFORM = """<script src="scorm12.js"></script><script>window.API = new Scorm12API({ logLevel: 5 })</script>
<iframe style="width: 1200px; height: 700px"></iframe>"""
REFUSE = """() => {
  self.realPut ??= IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("Full", "QuotaExceededError") };
}"""
RUN_PYTHON = """async ({ plan, code }) => {
  const { download } = await import("/js/packs.js");
  const { startPython } = await import("/js/python.js");
  const packs = {};
  for (const [name, { file }] of Object.entries(plan.packs)) packs[name] = await download(file, () => {});
  const python = await startPython(async (name) => packs[name], location.href);
  python.pyimport("stand_ins").install(plan.plotlyVersion);
  return code.map((each) => python.runPython(each));
}"""
USE_EVERYTHING = """
import asyncio, importlib, io, logging, pathlib, nexus, openpyxl
from nexus.course.syllabus import lessons_and_checks
from nexus.hosts.site.browser_disk import BrowserDisk
from nexus.runtime.scheduler import SCHEDULER, LoopScheduler
from nexus.runtime.store import STORE, Store
from nexus_widgets.course.runner import check_lesson
from nexus.games import GAMES
from nexus_widgets.export.handouts.documents import handout
from nexus_widgets.export.kit.document import kit_html

STORE.set(Store(BrowserDisk(lambda: None)))
SCHEDULER.set(LoopScheduler(asyncio.get_event_loop()))
logging.getLogger("nexus").addHandler(logging.StreamHandler(bugs := io.StringIO()))
packages = pathlib.Path(nexus.__file__).parents[1]
for path in packages.glob("nexus*/**/[!_]*.pyc"):
    importlib.import_module(".".join(path.relative_to(packages).with_suffix("").parts))
for lesson in lessons_and_checks():
    check_lesson(lesson.file)
    handout(lesson.file, "slides")
for rules in GAMES.values():
    kit_html(rules)
openpyxl.Workbook().save(sheet := io.BytesIO())
openpyxl.load_workbook(sheet)
bugs.getvalue()
"""
PLAY = """
import json, nexus
from nexus.analysis.timeline import timeline
from nexus.games import GAMES
from nexus.play.session import Session

def played(name):
    game = nexus.new_game(name, 3, seed=7, preset="classroom")
    Session(game, dict(enumerate(["planner", "easy", "random"]))).run_bots()
    numbers = [list(map(dict, turn.readings)) for turn in timeline(game.record, game.node).turns]
    return [game.is_over, [str(node.move) for node in game.node.line()[1:]], numbers]

games = json.dumps({name: played(name) for name in GAMES})
games
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Building the site needs Node.")
    root = tmp_path_factory.mktemp("web")
    (root / "kettle.lesson.md").write_text(KETTLE, encoding="utf-8")
    (root / "fr.po").write_bytes(marked_po())
    assert main(["site", "--out", str(root / "class 3"), "--lessons", str(root), "--scorm"]) == 0
    return root


@pytest.fixture
def pages(chromium):
    with WatchedPages(chromium) as pages:
        yield pages


def downloaded(page, press):
    with page.expect_download() as download:
        press()
    return download.value.path().read_bytes()


def answer(page, choice):
    page.locator(f"[data-question=thirst] [value={choice}]").check()
    page.locator("[data-question=thirst] button").click()
    page.locator("[data-question=thirst] .nxc-feedback").wait_for()


def test_a_game_and_a_lesson_are_kept_through_full_storage_a_second_tab_and_no_network(built, pages):
    with web_space(built) as origin:
        page, site = pages.new_page(), f"{origin}/class%203"
        page.goto(f"{site}/")
        page.get_by_role("link", name="GRID", exact=True).click()
        wait_until_started(page)
        wait_for_board(page)
        field = page.locator(".nx-at-stage .nx-can").first.get_attribute("value")
        spot(page, field).click()
        page.locator(".nx-menu .nx-option").click()
        expect(page.get_by_role("log")).to_contain_text(field)
        expect(page.locator(".nx-plot svg").first).to_be_visible()

        page.goto(f"{site}/kettle.html")
        expect(page.get_by_role("heading", name="Our kettle")).to_be_visible()
        wait_until_started(page)
        answer(page, "coal")
        [worker] = page.workers
        worker.evaluate(REFUSE)
        page.locator("textarea").fill("It boils water.")
        expect(page.locator(".nx-unstored")).to_be_visible()
        expect(page.locator("[data-saved]")).to_be_hidden()
        worker.evaluate("() => { IDBObjectStore.prototype.put = self.realPut }")
        expect(page.locator("[data-saved]")).to_be_visible()
        expect(page.locator(".nx-unstored")).to_be_hidden()
        page.evaluate("navigator.serviceWorker.ready.then(() => null)")

    other = page.context.new_page()  # the web space has gone
    other.goto(f"{site}/my-work.html")
    wait_until_started(other)
    expect(page.locator("#notice")).to_be_visible()
    with zipfile.ZipFile(io.BytesIO(downloaded(other, other.locator("[data-act=save]").click))) as archive:
        archive.extractall()
        [saved] = [name for name in archive.namelist() if name.endswith(".nexus.json")]
        work = read_submission(archive.read("hand-in/kettle.nexus-work.json"), "")
    assert [each.answer for each in work.answers] == ["coal", "It boils water."]
    assert field in str(nexus.load(saved).node.line()[1].move)


def test_the_packs_hold_all_that_nexus_needs_and_a_seed_gives_the_same_game(built, pages):
    assert sum(path.stat().st_size for path in (built / "class 3" / "parts").iterdir()) < 10_000_000
    shutil.copytree(files("nexus_widgets") / "frontend" / "site", built / "js")
    html = BeautifulSoup((built / "class 3" / "grid.html").read_bytes(), "html.parser")
    plan = json.loads(html.main["data-plan"])
    with web_space(built) as origin:
        (page := pages.new_page()).goto(f"{origin}/class%203/")
        page.add_script_tag(content=unpacker())
        bugs, there = page.evaluate(RUN_PYTHON, {"plan": plan, "code": [USE_EVERYTHING, PLAY]})
    assert bugs == ""
    exec(PLAY, here := {})  # noqa: S102
    assert json.loads(there) == json.loads(here["games"])
    assert all(is_over for is_over, *_ in json.loads(there).values())


def test_a_language_comes_only_when_chosen_and_the_work_stays(built, pages):
    with web_space(built) as origin:
        page, fetched = pages.new_page(), []
        page.context.on("request", lambda request: fetched.append(request.url))
        page.goto(f"{origin}/class%203/kettle.html")
        wait_until_started(page)
        answer(page, "coal")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        kept = (
            "async () => (await (await caches.open((await caches.keys())[0])).keys()).map((one) => one.url)"
        )
        assert [url for url in fetched + page.evaluate(kept) if re.search(r"[-.](de|es|fr)\.", url)] == []

        page.locator(".nx-language select").select_option("fr")
        page.wait_for_url("**/kettle.fr.html")
        wait_until_started(page)
        expect(page.locator("html")).to_have_attribute("lang", "fr")
        expect(page.locator("[data-question=thirst] .nxc-right")).to_contain_text(
            "⟧ Its steam must be cooled."
        )
        page.locator("[href='index.html']").first.click()
        page.wait_for_url("**/index.fr.html")
        assert bare_on_page(page.content(), ["Our kettle", "FR"]) == set()

        (german := pages.new_page(locale="de-AT", viewport=(390, 844))).goto(
            f"{origin}/class%203/", wait_until="commit"
        )
        german.wait_for_url("**/index.de.html")
        german.locator(".nx-language select").select_option("en")
        german.wait_for_url("**/index.en.html")
        german.goto(f"{origin}/class%203/")
        expect(german.locator("html")).to_have_attribute("lang", "en")


def test_a_teacher_marks_a_zip_and_hands_it_back(built, pages):
    handed_in = min((shipped_folder() / "teacher" / "sample-class").glob("*lesson-1.nexus-work.json"))
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.write(handed_in, handed_in.name)
    with web_space(built) as origin:
        (page := pages.new_page()).goto(f"{origin}/class%203/review.html")
        wait_until_started(page)
        page.locator("[data-act=new-class] input").fill("Period 3")
        page.locator("[data-act=new-class] button").click()
        page.locator("[data-act=upload]").first.set_input_files(Path("class.zip").absolute())
        page.locator("[data-act=open]").first.click()
        page.locator("textarea[data-key^=draft]").fill("Look at this move.")
        expect(page.locator("[data-saved]:visible").first).to_be_visible()
        page.locator("button[data-act=back]").click()
        page.evaluate("scrollTo(0, 0)")
        page.locator("[data-act=tab][value=charts]").click()
        expect(page.locator(".nx-slide")).to_be_in_viewport(ratio=0.99)
        page.locator("[data-act=tab][value=back]").first.click()
        zipped = downloaded(page, page.locator("[data-act=hand-back]").click)
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        noted = {
            Path(name).suffix for name in archive.namelist() if b"Look at this move." in archive.read(name)
        }
    assert {".html", ".json"} <= noted


def test_a_platform_hears_of_completion_and_the_first_try_and_keeps_learners_apart(built, pages):
    sizes = [path.stat().st_size for path in (built / "class 3" / "scorm").iterdir()]
    assert len(sizes) == len(lessons_and_checks()) + 1
    assert max(sizes) < 20_000_000
    with zipfile.ZipFile(built / "class 3" / "scorm" / "kettle.zip") as package:
        package.extractall(built / "package")
        listed = ElementTree.fromstring(package.read("imsmanifest.xml")).iterfind(".//{*}file")
        assert {"imsmanifest.xml", *(file.get("href") for file in listed)} == set(package.namelist())
    (built / "scorm12.js").write_bytes(npm_package(*SCORM_RUN_TIME)["dist/scorm12.min.js"])
    (built / "platform.html").write_text(PLATFORM, encoding="utf-8")
    page = pages.new_page()

    def launch(**core):
        page.goto(f"{origin}/platform.html")
        page.evaluate(f"API.loadFromJSON({json.dumps({'cmi': {'core': core}})})")
        page.evaluate("document.querySelector('iframe').src = 'package/index.html'")
        wait_until_started(frame := page.frame_locator("iframe"))
        expect(frame.locator("[data-question=thirst]")).to_be_visible()
        return frame

    def score_after_handing_in(lesson):
        lesson.locator("[data-act=hand-in] [name=name]").fill("Sam")
        downloaded(page, lesson.locator("[data-act=hand-in] .nx-primary").click)
        page.wait_for_function("API.cmi.core.lesson_status === 'completed'")
        return page.evaluate("API.cmi.core.score.raw")

    with web_space(built) as origin:
        answer(lesson := launch(student_id="1"), "coal")
        page.wait_for_function("API.cmi.core.score.raw === '100'")
        assert page.evaluate("API.cmi.core.lesson_status") == "incomplete"
        page.workers[0].evaluate(REFUSE)
        lesson.locator("textarea").fill("Only a draft.")
        expect(lesson.locator(".nx-unstored")).to_be_visible()
        page.on("dialog", lambda warning: warning.accept())

        lesson = launch(student_id="2", score={"raw": "50"})  # who began in another browser
        expect(lesson.locator("[data-question=thirst] :checked")).to_have_count(0)
        answer(lesson, "wind")
        expect(lesson.locator("textarea")).to_have_value("")
        assert score_after_handing_in(lesson) == "50"
