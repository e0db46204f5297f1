"""River's small pictures, as SVG."""

from functools import cache

from markupsafe import Markup

from nexus.games.river.values import KINDS, WEATHER
from nexus_widgets.art import palette as p
from nexus_widgets.art import sky
from nexus_widgets.games.river import valley
from nexus_widgets.games.river.board import GROWTH
from nexus_widgets.shapes import Path, background_rule, to_svg


@cache
def building_picture(kind: str) -> Markup:
    return to_svg(valley.building(kind), 110, 110, corner=(-55, -106))


@cache
def weather_picture(weather: str) -> Markup:
    return to_svg(sky.weather(weather), 100, 104, corner=(-50, -100))


@cache
def house_row(lit: int, houses: int) -> Markup:
    """Three paths, however many houses: a move repaints all four weather cards."""

    def row(outline: str, places: range, fill: str) -> Path:
        return Path("".join(f"M{25 * at} 11{outline}" for at in places), fill)

    roof, whole = "l12-11 12 11z", "l12-11 12 11h-3v13h-18v-13z"
    shapes = (
        row(whole, range(lit), "#f7b916"),
        row(roof, range(lit), p.ROOF),
        row(whole, range(lit, houses), p.NIGHT),
    )
    return to_svg(shapes, 25 * houses - 1, 24)


def picture_rules() -> str:
    """The buildings and the weather as backgrounds, for the controls."""
    pictures = {kind: building_picture(kind) for kind in (GROWTH, *KINDS)}
    pictures |= {weather: weather_picture(weather) for weather in WEATHER}
    return "\n".join(background_rule(f'.nx [data-art="{name}"]', svg) for name, svg in pictures.items())
