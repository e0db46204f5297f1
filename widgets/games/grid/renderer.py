"""GRID drawn: the landscape on a canvas, with a button over each field for mouse, touch and keys."""

from collections.abc import Callable, Iterator

from ipywidgets import Box
from markupsafe import Markup

from nexus.games.grid.state import City, Plant
from nexus.language import _, listing
from nexus_widgets.art import palette as p
from nexus_widgets.art.measures import MEASURES
from nexus_widgets.canvas import Layer
from nexus_widgets.games.grid import landscape
from nexus_widgets.games.grid.board import BoardField, GridBoard
from nexus_widgets.games.grid.geometry import ACROSS, DOWN, RADIUS, geometry, hexagon
from nexus_widgets.games.presenter import Renderer
from nexus_widgets.html import asset, render
from nexus_widgets.panel import Panel
from nexus_widgets.player_colours import look
from nexus_widgets.shapes import Circle, Group, Polygon, Shape, Text, rect, to_svg

POINTER = "#d6249f"


class FieldButtons(Panel):
    _css = asset("frontend/styles/grid.css")
    add_ons = ("table/zoom.js",)


def _tag(site: BoardField) -> str:
    """What a building's label says beside its field's name."""
    if isinstance(site.building, City):
        return _("Lv {level}", level=site.building.level)
    return str(site.building.share) if site.building else ""


def _labels(board: GridBoard) -> Iterator[Shape]:
    """On a screen the buttons carry these, so that they keep their size."""
    for field, centre in geometry(board.board).centres.items():
        site, shapes = board.sites[field], list[Shape]()
        if site.seat is None:
            shapes.append(Text((0, -14), field, 10, p.INK))
        elif isinstance(site.building, City):
            owner = look(site.seat)
            shapes += [
                rect(-25, 10, 50, 13, owner.colour, 6),
                Text((0, 16.5), f"{owner.mark} {field} {_tag(site)}", 9.5, owner.ink),
            ]
        else:
            power = Group(MEASURES["energy"].icon, (2, 16), 0.42)
            shapes += [Text((-10, 16), field, 10, p.INK), power, Text((12, 16), _tag(site), 10, p.INK)]
        if site.chip is not None:
            shapes += [Circle((0, 7), 10, p.CREAM, p.STRAW, 1.5), Text((0, 7), str(site.chip), 12, p.INK)]
        if field in board.pointed or site.news is not None:
            shapes.insert(0, Polygon(hexagon(RADIUS), "", POINTER if field in board.pointed else p.INK, 3))
        yield Group(tuple(shapes), centre)


class GridRenderer(Renderer[GridBoard]):
    style = asset("frontend/styles/grid.css")

    def __init__(self, act: Callable[[str, str], None]) -> None:
        self._sky, self._land = Panel(classes="nx-sky"), Layer()
        self._buttons = FieldButtons(act, classes="nx-fields")
        board = Box([self._land, self._buttons]).add_class("nx-board")
        self.widget = Box([self._sky, Box([board]).add_class("nx-pan")]).add_class("nx-grid")

    def show(self, board: GridBoard) -> None:
        plan, sites = geometry(board.board), board.sites
        buttons = render(
            "games/grid/fields.html",
            board=board,
            plan=plan,
            field_size=(ACROSS, DOWN),
            tags={field: _tag(site) for field, site in sites.items()},
            plants={field for field, site in sites.items() if isinstance(site.building, Plant)},
            currents=[landscape.wire_ends(board, wire) for wire in board.wires if wire.live],
            home=min(sites, key=lambda field: (field not in board.pointed, not sites[field].possible)),
        )
        land = landscape.patches(board)
        self._buttons.show(buttons)
        self._land.show(plan.size, land)
        self._sky.show(to_svg(landscape.backdrop(board.haze), *landscape.BACKDROP))

    @staticmethod
    def picture(board: GridBoard) -> Markup:
        (width, height), (wide, high) = geometry(board.board).size, landscape.BACKDROP
        scale = max(width / wide, height / high)
        sky = Group(landscape.backdrop(board.haze), ((width - wide * scale) / 2, 0), scale)
        land = (shape for patch in landscape.patches(board).values() for shape in patch.shapes)
        return to_svg((sky, *land, *_labels(board)), width, height, label=_("The GRID board"))

    @staticmethod
    def in_words(board: GridBoard) -> list[str]:
        grey = [
            field for field, site in board.sites.items() if field in board.board.grey and not site.building
        ]
        free = (
            _("Free grey fields: {fields}.", fields=listing(grey, ""))
            if grey
            else _("No grey field is free.")
        )
        return [*board.players, *(site.about for site in board.sites.values() if site.building), free]
