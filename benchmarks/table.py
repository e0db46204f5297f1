"""How quickly a table answers in real Chromium, and whether 21 games leave anything behind.

python -m benchmarks.table [--runs 3] [--games 2] [--write] [grid | thirst | river | memory]
"""

import argparse
import statistics
from itertools import count, cycle, islice

from playwright.sync_api import expect

from benchmarks import stopwatch
from benchmarks.doc_tables import report
from nexus.games import GAMES
from tests.browser.harness import open_lab
from tests.browser.playing import button, option, spot

SET_UP = """
import functools, gc, sys, psutil, nexus
from ipywidgets.widgets.widget import _instances
from nexus.play.session import Session
from nexus_widgets import Table

def late(kind, seed, rounds):
    '''Four people's game, some rounds before its end, and the moves that planners made next.'''
    game = nexus.new_game(kind, 4, seed=seed, preset="classroom")
    Session(game, dict.fromkeys(range(4), "planner")).run_bots()
    last, coming = game.round, []
    while game.round > last - rounds:
        coming.insert(0, (game.node.seat, game.node.move))
        game.undo()
    game.record.bots, game.record.open_hands = {}, True
    return game, coming[:-1]

def lay(kind, seed, rounds):
    global coming
    game, coming = late(kind, seed, rounds)
    table._start(game)

def next_move():
    '''Where to click for the next move. One that is out of turn is played here.'''
    while coming:
        seat, move = coming.pop(0)
        if seat == table.game.to_move:
            spot = table._screen._display.presenter.spot_of(table.game.view(), move)
            return table._screen._controls.version, spot, str(move)
        table.game.play(move, seat)

def whole_game(kind, seed):
    game = nexus.new_game(kind, 4, seed=seed, preset="classroom")
    game.record.bots = dict.fromkeys(range(4), "planner")
    table._own.bot_turns._pause = 0
    table._start(game)
    table.session.run_bots()
    gc.collect()
    return len(_instances), round(psutil.Process().memory_info().rss / 1e6)

def blocks_outside_caches():
    gc.unfreeze()  # or else the caches would not be found
    for each in gc.get_objects():
        if type(each) is type(functools.cache(len)) and each.cache_info().maxsize:
            each.cache_clear()
    gc.collect()
    return sys.getallocatedblocks()
"""

# Milliseconds that the button is held, and between clicks: about as quick as a person.
PRESS, REST = 80, 450
# Playwright looks for an element by running code in the page, which would slow what is being timed.
ANSWER = 300
TARGETS = {"pick": 50, "move": 100, "charts": 200}
# The stopwatch's times once nothing has changed for a while, so that no slow change is left out.
SETTLED = """async (rest) => {
  for (let seen; seen !== JSON.stringify(watch); await new Promise((done) => setTimeout(done, rest))) {
    seen = JSON.stringify(watch);
  }
  return watch;
}"""
MENUS_NOW = '({ dataset }) => `[data-version="${dataset.version}"][data-viewer="${dataset.viewer}"]`'
ROUNDS = {"grid": 2, "thirst": 2, "river": 3}  # River's charts move only once a round


def measure(notebook, kind, seeds):
    page, times = notebook.page, {name: [] for name in TARGETS}

    def click(control, **names):
        """`names` says under which name each of the stopwatch's times is kept."""
        before = page.locator(".nx-menus").evaluate(MENUS_NOW)
        control.click(delay=PRESS)
        page.wait_for_timeout(ANSWER)
        if "charts" in names:  # the menus come after the board, and just before the charts
            moved_on = page.locator(f".nx-menus:not({before})")
            moved_on.or_(page.get_by_role("alertdialog")).first.wait_for(state="attached")
        watch = page.evaluate(SETTLED, REST)
        for watched, name in names.items():
            times[name].extend([watch[watched]] if watched in watch else [])

    def play(control):
        click(control, board="move", charts="charts")

    for seed in seeds:
        notebook.evaluate(f"lay({kind!r}, {seed}, {ROUNDS[kind]})")
        page.wait_for_timeout(2 * REST)
        while step := notebook.evaluate("next_move()"):
            version, place, move = step
            expect(page.locator(f'.nx-menus[data-version="{version}"]')).to_be_attached()
            if not option(page, move).count():
                if (close := page.locator(".nx-menu [data-close]")).is_visible():
                    click(close)
                if spot(page, place).is_visible():
                    click(spot(page, place), board="pick")
            if move == "end":
                play(page.locator(".nx-end"))
            elif option(page, move).count():
                play(option(page, move))
                if button(page, "Yes, do it").count():
                    times["move"].pop()  # nothing was played yet
                    play(button(page, "Yes, do it"))
            else:
                notebook.evaluate(f"table.game.play({move!r})")
    return times


def speed_rows(notebook, kind, options):
    seeds = count(1)  # a game that is played again would find all that it needs in the caches
    runs = [measure(notebook, kind, islice(seeds, options.games)) for _ in range(options.runs)]
    for name, target in TARGETS.items():
        slow = sorted(statistics.quantiles(run[name], n=20, method="inclusive")[-1] for run in runs)
        middle = statistics.median(slow)
        yield [
            f"{GAMES[kind].title}, {name}",
            sum(len(run[name]) for run in runs),
            f"{statistics.median(time for run in runs for time in run[name]):.0f} ms",
            f"{middle:.0f} ms ({slow[0]:.0f} to {slow[-1]:.0f})",
            f"{target} ms" if middle <= target else f"{target} ms, **missed**",
        ]


def memory_rows(notebook):
    for number, kind in zip(range(1, 22), cycle(GAMES)):
        widgets, memory = notebook.evaluate(f"whole_game({kind!r}, {number})")
        if number in (3, 12, 21):
            blocks = notebook.evaluate("blocks_outside_caches()")
            notebook.save()
            saved = notebook.path.stat().st_size / 1000
            yield [number, widgets, f"{memory} MB", f"{blocks:,}", f"{saved:.1f} kB"]


def main():
    parser = argparse.ArgumentParser(description="Measure a table's picks, moves and charts in JupyterLab.")
    parser.add_argument("only", nargs="?", choices=[*GAMES, "memory"])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--games", type=int, default=2, help="of each kind in a run")
    parser.add_argument("--write", action="store_true", help="replace the tables in the manual")
    options = parser.parse_args()
    if options.write and options.only in GAMES:
        parser.error("--write needs every game's rows")
    with open_lab() as lab:
        notebook = lab.open(SET_UP, 'table = Table(late("grid", 0, 2)[0], guide=False); table')
        stopwatch.start(notebook.page, ".nx-at-stage")
        if kinds := [kind for kind in GAMES if options.only in (None, kind)]:
            rows = [row for kind in kinds for row in speed_rows(notebook, kind, options)]
            heads = [
                "",
                "Clicks",
                "Median",
                f"95th percentile, median of {options.runs} runs",
                "Target",
            ]
            report("speed.md", "table", heads, rows, options.write)
        if options.only in (None, "memory"):
            heads = ["Games at one table", "Widgets", "Kernel", "Blocks outside caches", "Saved notebook"]
            report("speed.md", "table-memory", heads, memory_rows(notebook), options.write)


if __name__ == "__main__":
    main()
