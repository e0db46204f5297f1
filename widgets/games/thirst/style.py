"""The table's style sheet. Pictures are backgrounds in it, so that the HTML of a move stays small."""

from nexus_widgets.art import buildings, things
from nexus_widgets.art import palette as p
from nexus_widgets.art.measures import MEASURES
from nexus_widgets.games.thirst.pictures import KINDS, PICTURES
from nexus_widgets.html import asset
from nexus_widgets.shapes import Drawing, Group, Path, Point, background_rule, to_svg


def _traffic(moving: bool) -> Drawing:
    bus, car = (p.SUN, p.ALARM) if moving else (p.SLATE, p.STEEL)
    return Group(things.bus(bus), (-4, -16)), Group(things.car(car), (16, 0), 0.95)


_HORIZON: Drawing = (
    Path("M290 60l90-54 34 22 30-16 76 48z", p.mix(p.SKY, p.SLATE, 0.3)),
    Path("M380 6l14 9-9-1-5 5-5-5-9 0z", p.WHITE),
    Path("M0 60V46Q90 26 200 46 300 20 420 42 520 28 600 46V60z", p.HILL),
    *(Group(buildings.pine(), (x, 50), 0.45) for x in (180, 194, 470)),
    *(Group(buildings.tree(), (x, 52), 0.45) for x in (300, 490, 560)),
)
_GOALS: dict[str, Drawing] = {
    "general": buildings.town(3),
    "general-wanting": buildings.town(3, lit=False),
    "transport": _traffic(moving=True),
    "transport-wanting": _traffic(moving=False),
}


def _rule(selector: str, drawing: Drawing, size: Point = (108, 104), corner: Point = (-54, -102)) -> str:
    return background_rule(selector, to_svg(drawing, *size, corner=corner))


def style_sheet() -> str:
    rules = [_rule(f".tp-art.{name}", drawing) for name, drawing in PICTURES.items()]
    rules += [_rule(f".tp-art.goal-{name}", drawing) for name, drawing in _GOALS.items()]
    rules += [
        _rule(f".tp-{name}::before", look.icon, (24, 24), (-12, -12)) for name, look in MEASURES.items()
    ]
    rules += [f".tp-{kind}{{--ground:{look.ground};--band:{look.band}}}" for kind, look in KINDS.items()]
    rules.append(_rule(".tp-sky::before", _HORIZON, (600, 60), (0, 0)))
    return "\n".join([asset("frontend/styles/thirst.css"), *rules])
