"""The valley as shapes: one sky, the river, the other towns on its far bank and the viewer's on the near one.

All that matters lies within `CORE`. Around it is more scenery, so that the picture fills a box of any shape.
"""

from functools import cache, lru_cache

from nexus.games.river.values import CARBON_A_STEP, FARMS_DRINK, KINDS, LIMIT_STEP, WEATHER
from nexus_widgets.art import buildings, sky
from nexus_widgets.art import palette as p
from nexus_widgets.canvas import Patch
from nexus_widgets.games.river.board import GROWTH, Plant, RiverBoard
from nexus_widgets.player_colours import look
from nexus_widgets.shapes import Circle, Drawing, Group, Path, Point, Shape, merged, oval, rect

CORE, MARGIN = (640, 380), (405, 420)  # the margin is on both sides, and above
SIZE = CORE[0] + 2 * MARGIN[0], CORE[1] + MARGIN[1]
LEFT, RIGHT, TOP, BOTTOM = -MARGIN[0], CORE[0] + MARGIN[0], -MARGIN[1], CORE[1]

HORIZON, FAR_BANK, RIVER_MIDDLE, BED, PLANT_ROW, HOUSE_ROW = 118, 160, 194, 25, 304, 368
TOWNS_FROM, TOWNS_TO = 84, 580
THERMOMETER_AT = 610

# Where the smoke gathers, in this order: across, up and size.
_SMOG = (
    *((330, 62, 1.3), (170, 44, 1.5), (470, 40, 1.6), (260, 20, 1.9), (400, 84, 1.4), (20, 92, 1.3)),
    *((545, 76, 1.5), (-90, 40, 2), (730, 50, 2), (130, -30, 2.4), (420, -24, 2.6), (215, 92, 1.4)),
    *((600, -70, 2.4), (290, -110, 2.8), (40, -150, 2.6), (500, -200, 2.8), (200, -260, 3), (-190, 84, 1.8)),
)
_SKIES = {
    "rain": p.mix(p.SKY, p.STORM_SKY, 0.45),
    "calm": p.SKY,
    "dry": p.mix(p.SKY, p.DRY_SKY, 0.6),
    "drought": p.DRY_SKY,
}
_PARCHED = {"rain": 0, "calm": 0, "dry": 0.5, "drought": 0.9}


@lru_cache(256)
def building(kind: str, running: bool = True, roof: str = "", water: float = 1) -> Drawing:
    """Any one building, or a house for growth."""
    paint = {"roof": roof} if roof else {}
    match kind:
        case "coal":
            return buildings.coal_plant(running, 0.6 * running, **paint)
        case "gas":
            return buildings.gas_plant(0.5 * running, 0.3 * running, **paint)
        case "nuclear":
            return buildings.nuclear_plant(running, **paint)
        case "wind":
            return buildings.wind_farm()
        case "solar":
            return buildings.solar_farm()
        case "dam":
            return buildings.dam(water)
        case "waterworks":
            return buildings.waterworks()
    assert kind == GROWTH
    return (Group(buildings.house(True, roof or p.ROOF), (0, -6), 1.7),)


def fullness(water: int) -> float:
    """How much of its bed the river fills."""
    return round((water + FARMS_DRINK) / (WEATHER["rain"].water + FARMS_DRINK), 2)


def _band(half: float, fill: str) -> Path:
    """A gently winding strip across the picture, around the height 0."""
    there, back = (wave * (SIZE[0] // 145) for wave in ("q36-5 72 0q36 5 73 0", "q-37 5-73 0q-36-5-72 0"))
    return Path(f"M{LEFT} {-half:.1f}{there}v{2 * half:.1f}{back}z", fill)


@cache
def river_bed() -> Drawing:
    stones = (
        oval((x, y), 5, 2.5, p.SOIL) for x in range(LEFT + 20, RIGHT, 83) for y in (x % 7 - 20, 14 + x % 5)
    )
    return _band(BED + 3, p.SOIL), _band(BED, p.SAND), merged(stones)


@cache
def river_water(water: int) -> Drawing:
    half = (BED - 1) * fullness(water)
    rows = (-0.45, 0.4) if half > 12 else (0,)
    ripples = "".join(
        f"M{x + 90 * row:.0f} {half * row:.0f}q6-3 12 0q6 3 12 0"
        for x in range(LEFT, RIGHT, 96)
        for row in rows
    )
    return _band(half, p.WATER), Path(ripples, "", p.SHALLOWS, 2)


@lru_cache(256)
def _backdrop(weather: str, air: float) -> Drawing:
    warmth, parched = min(1, air / CARBON_A_STEP / (LIMIT_STEP + 1)), _PARCHED[weather]
    grass, hill = p.mix(p.GRASS, p.STRAW, parched * 0.8), p.mix(p.HILL, p.STRAW, parched * 0.7)
    if weather == "rain":
        above: Drawing = (
            sky.cloud((74, 36), 1, p.STEEL),
            sky.cloud((48, 48), 1.2, p.SLATE),
            sky.rain(28, 56, 5),
        )
    else:
        above = (sky.sun((52, 44), 20 if parched else 15, p.FLAME if weather == "drought" else p.SUN),)
    smog = (sky.cloud((x, y), size, p.SMOKE + "8c") for x, y, size in _SMOG[: round(warmth * len(_SMOG))])
    leaf = p.mix(p.LEAF, p.SOIL, parched * 0.7)
    trees = (
        (-50, 290, 1.2),
        (-120, 350, 1.4),
        (-190, 270, 1),
        (690, 300, 1.2),
        (770, 356, 1.4),
        (840, 268, 1),
        (-70, 150, 0.7),
        (700, 152, 0.7),
    )
    return (
        rect(LEFT, TOP, SIZE[0], HORIZON + 30 - TOP, p.mix(_SKIES[weather], p.SMOKE, round(0.3 * warmth, 2))),
        *above,
        *smog,
        Path(
            f"M{LEFT} {HORIZON}q130-44 290-6q110-34 240 0q150-40 300 0q170-46 330 0q150-36 290 0v40H{LEFT}z",
            hill,
        ),
        rect(LEFT, HORIZON + 8, SIZE[0], BOTTOM - HORIZON, grass),
        *(Group(buildings.tree(leaf), (x, y), size) for x, y, size in trees),
        # The farms lie upstream, and drink first.
        Path(f"M52 {FAR_BANK - 4}V{RIVER_MIDDLE}M40 {PLANT_ROW - 40}V{RIVER_MIDDLE}", "", p.WATER, 3),
        Group(buildings.farm(), (40, FAR_BANK), 0.62),
        Group(buildings.farm(), (40, PLANT_ROW - 22), 0.72),
    )


@lru_cache(256)
def thermometer(air: float) -> Drawing:
    """Its bulb is at (0, 0). It has a tick for each step, and a bar at the limit."""
    step = 12.5
    rise = min(air / CARBON_A_STEP, LIMIT_STEP + 0.9) * step
    ticks = "".join(f"M3 {-14 - step * n}h6" for n in range(1, LIMIT_STEP))
    return (
        Circle((0, 0), 15, p.WHITE, p.SLATE, 2),
        rect(-9, -22 - step * (LIMIT_STEP + 1), 18, step * (LIMIT_STEP + 1) + 14, p.WHITE, 8, p.SLATE),
        Circle((0, 0), 14, p.WHITE),
        Circle((0, 0), 10, p.ALARM),
        rect(-4.5, -14 - rise, 9, rise + 12, p.ALARM),
        Path(ticks, "", p.SLATE, 1.5),
        Path(f"M-15 {-14 - step * LIMIT_STEP}h30", "", p.INK, 3.5),
    )


def _no_water(at: Point, scale: float = 1) -> Group:
    sign = (
        Circle((0, 0), 15, p.WHITE, p.ALARM, 3),
        sky.drop(scale=0.85),
        Path("M-10 10L10-10", "", p.ALARM, 3),
    )
    return Group(sign, at, scale)


def _plot(width: float, height: float) -> Path:
    """Behind what is only planned."""
    return rect(-width / 2, -height, width, height + 5, "#ffffffb3", 8, p.DEEP)._replace(width=2)


@lru_cache(512)
def _own_plant(plant: Plant, roof: str, water: int, scale: float) -> Drawing:
    """On (0, 0), with its pipe to the river if it needs cooling."""
    running, shapes = plant.state == "running", list[Shape]()
    if KINDS[plant.kind].water > 0 and plant.state != "planned":
        # A running plant's pipe reaches the water. Any other ends on the bank.
        end = RIVER_MIDDLE - PLANT_ROW + ((BED - 1) * fullness(water) - 4 if running else BED + 4)
        pipe = f"M{-42 * scale:.0f} -4V{end:.0f}"
        shapes += [Path(pipe, "", p.SLATE, 6), Path(pipe, "", p.WATER if running else p.CONCRETE, 3)]
    if plant.state == "planned":
        shapes.append(_plot(96 * scale, 98 * scale))
    picture = building(plant.kind, running, roof, fullness(water))
    shapes.append(Group(picture, scale=scale, opacity=0.35 if plant.state == "retired" else 1))
    if plant.state == "dry":
        shapes.append(_no_water((0, -70 * scale), max(0.7, scale)))
    if plant.state == "retired":
        shapes.append(Group((Path("M-25-60L25-10M25-60L-25-10", "", p.ALARM, 7),), scale=scale))
    return tuple(shapes)


@lru_cache(256)
def own_house(state: str, roof: str) -> Drawing:
    """With its tap, which runs only while the pumps have power."""
    if state == "planned":
        return _plot(54, 52), Group(buildings.house(True, roof), scale=0.9, opacity=0.55)
    tap = Path("M23-24h8v5", "", p.SLATE, 3)
    return (tap, *buildings.house(state == "lit", roof), *[sky.drop((31, -9), 0.6)] * (state == "lit"))


def _row(items: int, widest: float, left: float, right: float) -> tuple[list[float], float]:
    """The middles of things that stand side by side from the left, and the room that each has."""
    room = min(widest, (right - left) / max(1, items))
    return [round(left + room * (at + 0.5), 1) for at in range(items)], room


def house_places(houses: int) -> list[tuple[Point, float]]:
    """Where each of the viewer's houses stands, and its scale."""
    middles, room = _row(houses, 68, 24, CORE[0] - 4)
    return [((x, HOUSE_ROW), round(room / 68, 2)) for x in middles]


def far_places(towns: int) -> tuple[list[float], float]:
    return _row(towns, TOWNS_TO - TOWNS_FROM, TOWNS_FROM, TOWNS_TO)


def _centred(items: int, widest: float, width: float) -> tuple[list[float], float]:
    places, room = _row(items, widest, 0, width)
    return [round(x - room * items / 2, 1) for x in places], room


@lru_cache(256)
def _far_town(
    seat: int, plants: tuple[Plant, ...], houses: tuple[str, ...], room: float, water: int
) -> Drawing:
    """Around (0, 0): the plants behind, and the houses in front. In a crowd, one plant of each kind."""
    roof, width = look(seat).colour, room - 24
    if len(plants) * 28 > width:
        plants = tuple({plant.kind: plant for plant in reversed(plants)}.values())[::-1]
    places, each = _centred(len(plants), 38, width)
    shapes: list[Shape] = [
        Group(
            building(plant.kind, plant.state == "running", roof, fullness(water)),
            (x, -19),
            max(0.26, each / 95),
        )
        for x, plant in zip(places, plants, strict=True)
    ]
    places, each = _centred(len(houses), 21, width)
    shapes += [
        Group(buildings.house(state == "lit", roof), (x, 0), max(0.22, each / 52))
        for x, state in zip(places, houses, strict=True)
    ]
    return tuple(shapes)


def scenery(board: RiverBoard) -> Drawing:
    """The sky, the land and the river, which change once a round."""
    river = Group((*river_bed(), *river_water(board.water)), (0, RIVER_MIDDLE))
    return *_backdrop(board.weather, board.air), river


def patches(board: RiverBoard) -> dict[str, Patch]:
    """What stands in `CORE`, in drawing order."""

    def part(at: Point, box: tuple[float, float, float, float], drawing: Drawing, scale: float = 1) -> Patch:
        (x, y), (left, top, right, bottom) = at, box
        return Patch(x + left, y + top, x + right, y + bottom, (Group(drawing, at, scale),))

    roof = look(board.mine.seat).colour
    found = {"thermometer": part((THERMOMETER_AT, 132), (-20, -130, 20, 20), thermometer(board.air))}
    places, room = far_places(len(board.others))
    for x, town in zip(places, board.others, strict=True):
        box = 0.5 - room / 2, -65, room / 2 - 0.5, 4  # clear of its neighbours, which then need no painting
        drawing = _far_town(town.seat, town.plants, town.houses, room, board.water)
        found[f"town {town.seat}"] = part((x, FAR_BANK), box, drawing)
    places, room = _row(len(board.mine.plants), 78, TOWNS_FROM, CORE[0] - 10)
    scale = round(max(0.45, room / 100), 2)
    for at, (x, plant) in enumerate(zip(places, board.mine.plants, strict=True)):
        box = -55 * scale, RIVER_MIDDLE - PLANT_ROW - 4, 60 * scale, 8
        found[f"plant {at}"] = part((x, PLANT_ROW), box, _own_plant(plant, roof, board.water, scale))
    for at, ((place, size), state) in enumerate(
        zip(house_places(len(board.mine.houses)), board.mine.houses, strict=True)
    ):
        found[f"house {at}"] = part(place, (-32, -56, 40, 8), own_house(state, roof), size)
    return found
