"""The static site in real Chromium, from a web space that compresses nothing, at 20 Mbit/s.

python -m benchmarks.site [--write] [--quick]
"""

import argparse
import statistics
import tempfile

import psutil
from playwright.sync_api import expect

from benchmarks import stopwatch
from benchmarks.doc_tables import report
from nexus import cli
from nexus.course.lesson_file import FencedStep
from nexus.course.syllabus import shipped_lessons
from nexus.games import GAMES
from tests.browser.harness import launch_chromium
from tests.browser.playing import button, wait_for_board
from tests.browser.web_space import wait_until_started, web_space

NETWORK = {"offline": False, "latency": 20, "downloadThroughput": 2_500_000, "uploadThroughput": 2_500_000}
PRESS, REST = 80, 450  # milliseconds that the button is held, and between clicks
PATIENCE = 90_000
ENDS_A_TURN = ("end", "start")  # the second is GRID's first city
FIRST_TEXT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
TRANSFERRED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def new_page(browser):
    """With an empty cache."""
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.set_default_timeout(PATIENCE)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable", {"maxTotalBufferSize": 1})  # or the tab would keep each download for us
    session.send("Network.emulateNetworkConditions", NETWORK)
    return page


def now(page):
    """Seconds since the page was asked for."""
    return page.evaluate("performance.now()") / 1000


def tab_memory():
    """Private and resident, in MB. The largest renderer is the tab's, with its worker."""
    tabs = [
        p for p in psutil.Process().children(recursive=True) if "--type=renderer" in " ".join(p.cmdline())
    ]
    largest = max((tab.memory_full_info() for tab in tabs), key=lambda memory: memory.rss)
    return largest.uss / 1e6, largest.rss / 1e6


def time_to_board(page, address):
    page.goto(address)
    page.locator(".nx-status.nx-my-turn").wait_for()
    wait_for_board(page)
    return now(page)


def move_times(page, count):
    """The moves that Hint suggests, in milliseconds. Ending a turn sets the bots off, and is not timed."""
    stopwatch.start(page, ".nx-at-stage")
    times, result = [], page.locator(".nx-outcome")
    while len(times) < count:
        page.locator(".nx-status.nx-my-turn").or_(result).wait_for()
        if result.is_visible():
            break
        menus = page.locator(f'.nx-menus[data-version="{page.get_attribute(".nx-menus", "data-version")}"]')
        page.locator("[data-act=hint]").click()
        move = page.locator(".nx-menu .nx-hinted")
        is_timed = move.get_attribute("value").partition(":")[2].split()[0] not in ENDS_A_TURN
        page.wait_for_timeout(REST)
        move.click(delay=PRESS)
        page.wait_for_timeout(REST)
        if (confirm := button(page, "Yes, do it")).count():
            confirm.click(delay=PRESS)
        menus.wait_for(state="detached")
        page.wait_for_timeout(REST)
        if is_timed and "board" in (watch := page.evaluate("watch")):
            times.append(watch["board"])
    return times


def experiments(page):
    """For each of a lesson's: its button, its seconds, and the milliseconds to answer a click meanwhile."""
    wait_until_started(page)
    if (sample := page.locator("[data-act=sample]")).count():
        sample.click()
        sample.wait_for(state="detached")
    while (open_ones := page.locator("form.nxc-predict:has(input)")).count():
        form = page.locator(f'form[data-question="{open_ones.first.get_attribute("data-question")}"]')
        box = form.locator("input").first
        if hint := box.get_attribute("placeholder"):
            box.fill(hint.split()[0])
        else:
            box.check()
        form.locator("button").click()
        box.wait_for(state="detached")
        page.wait_for_timeout(REST)
    for block in page.locator(".nxc-study:has([data-act=run])").all():
        (run := block.locator("[data-act=run]")).click()
        start = now(page)
        page.locator("[data-act=again]").dispatch_event("click")  # Python answers it with a question
        (cancel := page.locator(".nxc-hand-in [data-act=cancel]")).wait_for()
        answered = now(page)
        block.locator(".nxc-result:not(.nxc-stale) > *").first.wait_for()
        yield run.inner_text(), now(page) - start, 1000 * (answered - start)
        cancel.click()
        expect(cancel).to_be_hidden()


def measure(browser, site, quick):
    page = new_page(browser)
    page.goto(f"{site}/{shipped_lessons()[0].notebook}.html")
    page.wait_for_function("performance.getEntriesByName('first-contentful-paint').length")
    yield "A lesson's text, first visit", "1 s", f"{page.evaluate(FIRST_TEXT) / 1000:.1f} s"
    page.context.close()

    page = new_page(browser)
    yield "A playable board, first visit", "10 s", f"{time_to_board(page, f'{site}/grid.html'):.1f} s"
    page.locator(".js-plotly-plot .trace").first.wait_for(state="attached")
    yield "Transferred for the board and its charts", "10 MB", f"{page.evaluate(TRANSFERRED) / 1e6:.1f} MB"
    yield "The tab's own memory, on its first page", "500 MB", f"{tab_memory()[0]:.0f} MB"
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    yield "A playable board, second visit", "5 s", f"{time_to_board(page, f'{site}/grid.html'):.1f} s"
    memory = []
    for name in GAMES:
        page.goto(f"{site}/{name}.html")
        times = move_times(page, 3 if quick else 40)
        slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
        yield f"A move in {GAMES[name].title}, 95th percentile of {len(times)}", "150 ms", f"{slow:.0f} ms"
        memory.append(tab_memory())

    runs = []
    for lesson in shipped_lessons():
        kinds = [part.kind for part in lesson.file.parts if isinstance(part, FencedStep)]
        if "experiment" in kinds and not (quick and runs):
            page.goto(f"{site}/{lesson.notebook}.html")
            runs += experiments(page)
            memory.append(tab_memory())
    name, seconds, _ = max(runs, key=lambda run: run[1])
    yield f"The longest of {len(runs)} experiments ({name})", "30 s", f"{seconds:.1f} s"
    yield "The slowest answer to a click during one", "", f"{max(run[2] for run in runs):.0f} ms"
    private, resident = map(max, zip(*memory, strict=True))
    yield "The tab's own memory, at most from page to page", "500 MB", f"{private:.0f} MB"
    yield "With what it shares, such as Chromium's code", "", f"{resident:.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="put the table into docs/speed.md")
    parser.add_argument("--quick", action="store_true", help="a few moves and one lesson")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        assert cli.main(["site", "--out", folder]) == 0
        with web_space(folder) as site, launch_chromium() as browser:
            rows = []
            for row in measure(browser, site, options.quick):
                print(*row, sep="; ", flush=True)
                rows.append(row)
    report("speed.md", "site", ["", "Target", "Measured"], rows, options.write)


if __name__ == "__main__":
    main()
