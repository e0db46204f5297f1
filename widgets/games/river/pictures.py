"""River's small pictures, as SVG."""

from functools import cache

from markupsafe import Markup

from nexus.games.river.values import KINDS, WEATHER
from nexus_widgets.art import sky
from nexus_widgets.games.river import valley
from nexus_widgets.games.river.board import GROWTH
from nexus_widgets.shapes import background_rule, to_svg


@cache
def building_picture(kind: str) -> Markup:
    return to_svg(valley.building(kind), 110, 110, corner=(-55, -106))


@cache
def weather_picture(weather: str) -> Markup:
    return to_svg(sky.weather(weather), 100, 104, corner=(-50, -100))


def picture_rules() -> str:
    """The same as backgrounds, for the controls."""
    pictures = {kind: building_picture(kind) for kind in (GROWTH, *KINDS)}
    pictures |= {weather: weather_picture(weather) for weather in WEATHER}
    return "\n".join(background_rule(f'.nx [data-art="{name}"]', svg) for name, svg in pictures.items())
