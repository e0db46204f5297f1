"""The language menu in the middle of a lesson, in each host, with a teacher's own language."""

from playwright.sync_api import expect

from nexus.course.syllabus import shipped_lessons
from tests.browser.harness import Lab, Server, WatchedPages
from tests.browser.playing import serious_findings, spot, wait_for_board
from tests.browser.test_serve import join
from tests.hosts.server.serving import watched
from tests.language.marked import bare_on_page, marked_po

LESSON = shipped_lessons()[3]


def choose(page, language):
    with page.expect_event("load"):
        page.locator(".nx-language select:visible").select_option(label=language)


def write_answer(page):
    field = page.locator(".nxc-write textarea").first
    field.press_sequentially("Steam")
    return field


def test_on_the_class_server(chromium, tmp_path):
    (tmp_path / "fr.po").write_bytes(marked_po())
    with watched(tmp_path) as served, WatchedPages(chromium) as pages:
        page = pages.new_page(viewport=(360, 640), locale="fr-FR")
        [code] = served.set_up("grid")
        join(page, served.origin, "Ada", code)
        served.teacher.press("start")
        spot(page, served.game().legal_moves()[0].field).click()
        page.locator(".nx-menu .nx-option").first.click()
        expect(page.locator("html")).to_have_attribute("lang", "fr")
        assert bare_on_page(page.content(), ["Ada", "FR"]) == set()
        choose(page, "English")
        wait_for_board(page)
        assert ("⟦" in page.inner_text("body"), served.game().node.number > 0) == (False, True)
        assert not serious_findings(page)

        page.goto(f"{served.origin}/lessons/{LESSON.notebook}")
        field = write_answer(page)
        choose(page, "Français")
        expect(page.locator("h1")).to_contain_text("⟦")
        expect(field).to_have_value("Steam")
        page.wait_for_function("scrollY > 500")


def test_in_the_lab(chromium, tmp_path):
    (tmp_path / "fr.po").write_bytes(marked_po())
    name = f"{LESSON.notebook}.ipynb"
    with Server(tmp_path) as server, Lab(server, chromium) as lab:
        notebook = lab.lesson(name, locale="fr-FR")
        page = notebook.page
        expect(notebook.panel).to_have_attribute("lang", "fr")
        expect(notebook.panel.locator("h1")).to_contain_text("⟦")
        expect(notebook.panel.locator(".nexus-bar button").first).to_contain_text("⟦")
        question = page.locator("[data-question]", has=page.locator("[inputmode=decimal]")).first
        question.locator("input").fill("x")
        question.locator("input").press("Enter")
        expect(page.get_by_text("⟦Type a number")).to_be_visible()  # what a click brings, too
        expect(page.locator("[data-nexus-comments^=⟦]").first).to_be_attached()
        field = write_answer(page)
        notebook.save()
        assert "⟦" not in notebook.path.read_text(encoding="utf-8")

        choose(page, "English")
        notebook.wait_until_run()
        expect(field).to_have_value("Steam")
        assert "⟦" not in notebook.panel.inner_text()

        choose(page, "Français")
        notebook.wait_until_run()
        plan = f"{notebook.folder.name}/teacher/lesson-4.md"
        page.evaluate("(path) => void jupyterapp.commands.execute('docmanager:open', { path })", plan)
        expect(page.locator(".jp-MarkdownViewer [lang=fr] h1")).to_contain_text("⟦")
