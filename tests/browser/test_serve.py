"""`nexus serve` in Chromium: from the link to a seat, through a cut link, and past the server's death."""

import pytest
from playwright.sync_api import expect

from nexus.classroom.class_work import ClassWork
from nexus.classroom.hand_backs import put_returned
from nexus_widgets.export.hand_back.files import parcels
from nexus_widgets.html import render
from tests.browser.harness import WatchedPages
from tests.browser.playing import spot, wait_for_board
from tests.browser.proxy import Proxy
from tests.classroom.classes import folder_of, played, saved
from tests.classroom.classes import served as with_roster
from tests.hosts.server.serving import watched


@pytest.fixture
def device(chromium):
    def new_device(**screen):
        page = pages.new_page(**screen)
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and pages.problems.append(line.text),
        )
        return page

    with WatchedPages(chromium) as pages:
        yield new_device


def join(page, origin, name, code):
    page.goto(origin)
    page.locator("[name=name]").fill(name)
    page.locator("[name=code]").fill(code.lower())
    page.keyboard.press("Enter")
    page.locator(".nx-page").wait_for()


def test_a_class_plays_from_one_link_and_outlives_its_server(device, tmp_path):
    with watched(tmp_path) as served:
        teacher, ada = device(), device(viewport=(820, 1180), touch=True)
        teacher.goto(served.teacher_link)
        assert "key" not in teacher.url
        teacher.locator("[name=tables]").fill("1")
        teacher.get_by_role("button", name="Set up the tables").dblclick()
        code = teacher.locator(".nx-table .nx-code").inner_text()

        join(ada, served.origin, "Ada", code)
        expect(ada.get_by_text("Free seat")).to_have_count(3)
        served.join("Ben", code).open()
        teacher.get_by_role("button", name="Start all").click()
        spot(ada, served.game().legal_moves()[0].field).tap()
        ada.locator(".nx-menu .nx-option").first.tap()
        expect(teacher.locator(".nx-table .nx-row", has_text="Ben")).to_contain_text("to move")
        expect(ada.locator(".nx-plot svg").first).to_be_visible()
        assert served.codes == [code]
        teacher.close()
        served.process.kill()
        expect(ada.locator("#notice")).to_be_visible()

    with watched(tmp_path, port=served.port):
        expect(ada.locator("#notice")).to_be_hidden(timeout=60_000)
        expect(ada.locator(".nx-headline")).to_contain_text("Ben", timeout=60_000)
        wait_for_board(ada)
        assert ada.evaluate("document.documentElement.scrollWidth") <= 820


def test_an_answer_typed_while_the_link_is_cut_is_stored_later_unless_its_writer_leaves(device, tmp_path):
    def stored():
        return "".join(path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.nexus-work.json"))

    with watched(tmp_path) as served, Proxy(served.port) as link:
        page = device()
        join(page, link.origin, "Ada", served.roster.code)
        page.goto(f"{link.origin}/lessons/04-where-does-the-water-go")
        answer = page.locator(".nxc-write").first
        field, saved = answer.locator("textarea"), answer.locator("[data-saved]")
        field.press_sequentially("Steam")
        expect(field).to_have_attribute("data-stored", "Steam")
        expect(saved).to_be_visible()

        link.cut()
        field.press_sequentially(" needs cooling")
        assert (saved.is_visible(), "needs cooling" in stored()) == (False, False)
        link.mend()
        expect(field).to_have_attribute("data-stored", "Steam needs cooling")
        expect(saved).to_be_visible()
        expect(field).to_have_value("Steam needs cooling")
        expect(answer.locator("[data-version]")).to_have_count(0)
        assert "Steam needs cooling" in stored()

        link.cut()
        field.press_sequentially(", secretly")
        assert "secretly" in page.evaluate("JSON.stringify(localStorage)")
        page.goto("about:blank")
        link.mend()
        page.goto(f"{link.origin}/leave")
        page.locator("[data-forget] button").click()
        page.locator("[name=code]").wait_for()
        assert "secretly" not in page.evaluate("JSON.stringify(localStorage)") + stored()


def test_only_a_browser_that_lacks_what_we_use_is_told_that_it_is_too_old(device):
    page, notice = device(), render("screens/old-browser.html")
    page.set_content(notice)
    expect(page.locator(".nx-old-browser")).to_be_hidden()
    page.set_content(notice.replace("1lh", "1unknown"))
    expect(page.get_by_text("too old")).to_be_visible()


def test_the_bar_and_a_hand_back_fit_a_phone(device, tmp_path):
    other = folder_of(tmp_path / "other", {"tables/t/g.nexus.json": saved(played("river", ["Ada", "Ben"]))})
    with_roster(other, ["Ada", "Ben"], {"t": ["Ada", "Ben"]})
    [parcel] = parcels(ClassWork([other]))["Ada"]
    with watched(tmp_path / "class") as served:
        page = device(viewport=(390, 844), locale="es-ES")  # which has the longest words in the bar
        join(page, served.origin, "Ada", *served.set_up("river"))
        put_returned(served.folder / "pupils" / served.roster.pupils[0].id, [parcel])
        page.goto(f"{served.origin}/notes")
        tab, leave = (
            page.locator(f'.nx-top [href="{path}"]').bounding_box() for path in ("/notes", "/leave")
        )
        assert leave["y"] < tab["y"] + tab["height"]
        page.goto(served.origin + page.locator('[href^="/notes/"]').get_attribute("href"))
        assert page.locator(".nx-table").evaluate("table => table.scrollWidth <= table.clientWidth")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
