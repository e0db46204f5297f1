"""No game is lost, whatever happens to the page, the kernel or the disk."""

from playwright.sync_api import expect

import nexus
from tests.browser.playing import spot, type_move, wait_for_board
from tests.widgets.screens.sitting import GRID, moves

IMPORTS = "import nexus\nfrom nexus_widgets import Table"


def press(page, action, value=None):
    page.locator(f'[data-act="{action}"]' + ("" if value is None else f'[value="{value}"]')).last.click()


def logged(page):
    return page.get_by_role("log").locator("span[data-key]:not(.nx-soft)")


def test_the_game_is_back_after_a_reload_a_restart_a_kill_a_rerun_and_in_a_second_tab(lab):
    notebook = lab.open(IMPORTS, 'table = Table(nexus.load("duel.toml")); table', files={"duel.toml": GRID})
    page = notebook.page
    mishaps = [notebook.reload, notebook.restart_kernel, notebook.kill_kernel, notebook.run_again]
    played = ["plant a2", "plant b2", "plant c2", "upgrade b1"]
    for number, (mishap, move) in enumerate(zip(mishaps, played, strict=True), 1):
        type_move(page, move)
        expect(logged(page)).to_have_count(number)
        mishap()
        expect(page.locator("[data-key=resumed]")).to_be_visible()
        expect(logged(page)).to_have_count(number)
        wait_for_board(page)
    assert notebook.evaluate("[str(node.move) for node in table.game.node.line()[1:]]") == played

    other = notebook.second_tab()
    type_move(other.page, "end")
    expect(other.page.locator(".nx-headline")).to_contain_text("Ben")
    notebook.start_button.click()
    expect(page.locator(".nx-headline")).to_contain_text("Ben")
    wait_for_board(page)

    press(page, "deal-again")
    press(page, "confirm", "yes")
    expect(logged(page)).to_have_count(0)
    files = sorted((notebook.folder / "saved-games").glob("*.nexus.json"))
    assert [moves(nexus.load(path)) for path in files] == [[*played, "end"], []]
    notebook.save()
    assert notebook.path.stat().st_size < 10_000


def test_a_disk_that_refuses_warns_and_the_game_can_be_downloaded_and_opened(stage, disk, tmp_path):
    page = stage.open(IMPORTS, "Table()").page
    page.get_by_label("First name of player 1").fill("Zoë")
    page.keyboard.press("Enter")
    wait_for_board(page)
    disk.fill()
    field = page.locator(".nx-at-stage .nx-can").first.get_attribute("value")
    spot(page, field).click()
    page.locator(".nx-menu .nx-option").click()
    expect(page.locator(".nx-unsaved")).to_be_visible()

    def open_game_drawer():
        page.locator("[data-act=drawer][data-key=more]").click()
        press(page, "drawer", "game")

    open_game_drawer()
    with page.expect_download() as download:
        press(page, "download")
    assert download.value.suggested_filename == "grid-Zoë.nexus.json"
    handed_in = tmp_path / download.value.suggested_filename
    download.value.save_as(handed_in)
    assert moves(nexus.load(handed_in))[0] == f"start {field}"

    upload = page.locator("[data-act=open]")
    upload.set_input_files({"name": "essay.txt", "mimeType": "text/plain", "buffer": b"My essay"})
    expect(page.get_by_role("alert").filter(has_text="essay.txt")).to_be_visible()
    disk.mend()
    expect(page.locator(".nx-unsaved")).to_have_count(0)
    press(page, "deal-again")
    press(page, "confirm", "yes")
    expect(logged(page)).to_have_count(0)
    open_game_drawer()
    upload.set_input_files(handed_in)
    expect(logged(page).first).to_contain_text(field)
