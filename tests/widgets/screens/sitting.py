"""Small games for table tests, and a way to use a table without a browser."""

import json
import re
from html import unescape
from pathlib import Path

from bs4 import BeautifulSoup
from markupsafe import Markup

import nexus
from nexus.game import from_bytes
from nexus_widgets.panel import Panel

SCENARIOS = Path(__file__).parents[2] / "scenarios"

# Ben's level 1 city has exactly the 30 power that it needs, so any tap blacks it out.
GRID = '''
game = "grid"
board = """
 * 8 10 10 10
  5 o  o  * o
"""
[[player]]
name = "Ada"
money = 900
cities = { a1 = 0 }
plants = ["b1"]
[[player]]
name = "Ben"
cities = { d2 = 1 }
plants = ["c1", "d1", "e1"]
[rules]
distance_loss = 0
'''

THIRST = """
game = "thirst"
source_deck = ["zinc", "coal"]
action_deck = ["fan", "fan", "dry", "fan"]
credit = { water = 2, impact = 1 }
region = [{ id = "land", name = "Land", general = 50, transport = 0, impact_limit = 4, water = 2 }]
technology = [{ id = "fan", name = "Fan", cost = 1, effects = [{ kind = "limit", amount = 1 }] }]
policy = [{ id = "levy", name = "Levy", effects = [{ kind = "water", amount = -3 }] }]
[[climate]]
id = "dry"
name = "Dry spell"
turns = 1
effects = [{ kind = "allotment", amount = -1 }]
fact = "Warm air dries soil."
[[player]]
name = "Ada"
region = "land"
water = 6
hand = ["coal", "levy"]
sources = [{ card = "coal", water = 1 }]
[[player]]
name = "Ben"
region = "land"
water = 1
hand = ["peat", "levy"]
sources = [{ card = "coal", water = 4 }]
""" + "".join(
    f"""[[source]]
id = "{name.lower()}"
name = "{name}"
makes = "general"
levels = [
  {{ water = 2, energy = 10, impact = 3 }},
  {{ water = 4, energy = 20, impact = 5 }},
  {{ water = 6, energy = 30, impact = 7 }},
]
"""
    for name in ("Coal", "Peat", "Zinc")
)


def scenario(text):
    return from_bytes(text.encode(), "scenario.toml")


def classroom(kind, players=3, **options):
    return nexus.new_game(kind, ["Ada", "Ben", "Cy", "Dee"][:players], preset="classroom", **options)


def panels(widget):
    if isinstance(widget, Panel):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from panels(child)


def with_menus_open(page):
    """A closed menu is text in a script element, where no selector would look."""
    return re.sub(r'(?s)<script type="text/html"(.*?)</script>', r"<div\1</div>", page)


def html(widget):
    return with_menus_open("".join(panel.html + str(Markup.escape(panel.error)) for panel in panels(widget)))


def text(widget):
    return unescape(Markup(html(widget)).striptags())


def press(widget, action, value=""):
    """Do what the browser does when a control is used. The control must be on the page."""
    panel = next(panel for panel in panels(widget) if f'data-act="{action}"' in panel.html)
    value = json.dumps(value) if isinstance(value, dict) else str(value)
    panel._receive(panel, {"act": action, "value": value}, [])


def type_move(table, move):
    press(table, "type", {"move": move})


def part(widget, selector):
    """The first element on the page that a CSS selector finds, or None."""
    return BeautifulSoup(html(widget), "html.parser").select_one(selector)


def choose(table, spot, move):
    """An ordinary move: the browser opens the spot's menu, and a click on the choice is sent."""
    press(
        table, "choose", part(table, f'[data-menu="{spot}"] [data-act="choose"][value$=":{move}"]')["value"]
    )


def moves(game):
    return [str(node.move) for node in game.node.line()[1:]]
