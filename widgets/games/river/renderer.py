"""River drawn: its towns on a canvas, with their labels, the weather cards and the shop as controls."""

from collections.abc import Callable, Iterator

from ipywidgets import Box
from markupsafe import Markup

from nexus.games.river import climate
from nexus.games.river.values import CARBON_PRICES, DECK, LIMIT_STEP
from nexus.games.river.words import PRICE_NAMES, WEATHER_NAMES
from nexus.language import _, sentences, translated
from nexus_widgets.art import buildings, sky
from nexus_widgets.art import palette as p
from nexus_widgets.canvas import Layer
from nexus_widgets.games.presenter import Renderer
from nexus_widgets.games.river import valley
from nexus_widgets.games.river.board import RIVER, THERMOMETER, RiverBoard
from nexus_widgets.games.river.menus import about_air, about_card, card_title
from nexus_widgets.games.river.pictures import house_row, picture_rules
from nexus_widgets.html import asset, render
from nexus_widgets.panel import Panel
from nexus_widgets.player_colours import look
from nexus_widgets.shapes import Group, Shape, Text, elements, rect, to_svg

POINTER = "#d6249f"
CARDS_HIGH = 96  # in a still picture


class RiverControls(Panel):
    _css = asset("frontend/styles/river.css") + picture_rules()


def _about_river(board: RiverBoard) -> str:
    return _("{water} water a town", water=board.water)


def _boxes(board: RiverBoard) -> dict[str, tuple[float, float, float, float]]:
    """The left, top, width and height of each spot in the valley."""
    places, room = valley.far_places(len(board.others))
    far = {
        f"town:{town.seat}": (x - room / 2, valley.FAR_BANK - 92, room, 92)
        for x, town in zip(places, board.others, strict=True)
    }
    return far | {
        THERMOMETER: (valley.CORE[0] - 60, 2, 60, 160),
        RIVER: (0, valley.RIVER_MIDDLE - 34, valley.CORE[0], 92),
        f"town:{board.mine.seat}": (
            0,
            valley.RIVER_MIDDLE + 58,
            valley.CORE[0],
            valley.BOTTOM - valley.RIVER_MIDDLE - 58,
        ),
    }


def _going_dark(board: RiverBoard) -> Markup:
    """The dark houses as if they were lit, for the scene to fade out."""
    houses, lit = board.mine.houses, valley.own_house("lit", look(board.mine.seat).colour)
    places = zip(valley.house_places(len(houses)), houses, strict=True)
    return elements(Group(lit, at, scale) for (at, scale), state in places if state == "dark")


def _still_labels(board: RiverBoard) -> Iterator[Shape]:
    """On a screen the controls carry these, so that they keep their size."""
    boxes = _boxes(board)
    for town in board.others:
        left, top, width, _height = boxes[f"town:{town.seat}"]
        yield Text((left + width / 2, top + 18), translated(town.name)[: int(width // 10)], 15, p.INK)
    yield rect(4, valley.RIVER_MIDDLE - 11, 132, 22, p.WHITE, 8)
    yield Text((70, valley.RIVER_MIDDLE), _about_river(board), 14, p.INK)
    wide = valley.CORE[0] / 4
    for at, card in enumerate(board.cards):
        left, top = at * wide, valley.BOTTOM + 6
        boxes[f"weather:{card.weather}"] = left + 3, top, wide - 6, CARDS_HIGH - 8
        yield rect(left + 3, top, wide - 6, CARDS_HIGH - 8, p.CREAM, 8, p.STEEL)
        yield Group(sky.weather(card.weather), (left + wide / 2, top + 64), 0.42)
        yield Text((left + wide / 2, top + 13), card_title(card), 14, p.INK)
        each = min(16, (wide - 16) / card.level)
        for house in range(card.level):
            place = left + wide / 2 + each * (house - card.level / 2 + 0.5), top + 83
            yield Group(buildings.house(house < card.run.lit), place, each / 50)
    for spot in sorted(board.pointed & boxes.keys()):
        yield rect(*boxes[spot], "", 8, POINTER)._replace(width=3)


class RiverRenderer(Renderer[RiverBoard]):
    style = asset("frontend/styles/river.css")

    def __init__(self, act: Callable[[str, str], None]) -> None:
        self._scenery, self._towns = Panel(classes="nx-scenery"), Layer()
        self._controls = RiverControls(act, classes="nx-river-controls")
        picture = Box([self._scenery, self._towns]).add_class("nx-valley")
        self.widget = Box([picture, self._controls]).add_class("nx-river")

    def show(self, board: RiverBoard) -> None:
        self._towns.show(valley.CORE, valley.patches(board))  # first, since a browser takes longest over it
        self._scenery.show(to_svg(valley.scenery(board), *valley.SIZE, corner=(valley.LEFT, valley.TOP)))
        closing = board.closing
        controls = render(
            "games/river/controls.html",
            board=board,
            boxes=_boxes(board),
            river=_about_river(board),
            step=climate.step_of(board.air),
            about_air=about_air(board.air),
            about_card=about_card,
            limit=LIMIT_STEP,
            deck=DECK,
            prices=CARBON_PRICES,
            price_names=PRICE_NAMES,
            weather_names=WEATHER_NAMES,
            house_row=house_row,
            scene=closing
            and {
                "bed": elements(valley.river_bed()),
                "water": elements(valley.river_water(board.water)),
                "middle": valley.RIVER_MIDDLE,
                "swell": valley.fullness(closing.water_before) / valley.fullness(board.water),
                "lights": _going_dark(board),
            },
        )
        self._controls.show(controls)

    @staticmethod
    def picture(board: RiverBoard) -> Markup:
        (width, height), below = valley.CORE, CARDS_HIGH * bool(board.cards)
        shapes = [*valley.scenery(board)]
        shapes += [shape for patch in valley.patches(board).values() for shape in patch.shapes]
        shapes += [rect(0, height, width, CARDS_HIGH, p.WHITE), *_still_labels(board)]
        return to_svg(shapes, width, height + below, label=_("The river and its towns"))

    @staticmethod
    def in_words(board: RiverBoard) -> list[str]:
        return [
            *([board.closing.cause] if board.closing else []),
            *(town.about for town in (board.mine, *board.others)),
            about_air(board.air),
            *(
                sentences(_("{title}.", title=card_title(card)), about_card(card, board.is_own))
                for card in board.cards
            ),
        ]
