"""Shapes as the JSON commands that ipycanvas sends to a browser.

Its own methods check and write each command anew. A class's screens share most shapes, so ours are kept.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from math import radians

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS

from nexus_widgets.shapes import FONT, Circle, Group, Path, Polygon, Shape, Stroke, Text, oval, steps

PEN = {"M": "moveTo", "L": "lineTo", "Q": "quadraticCurveTo", "C": "bezierCurveTo", "Z": "closePath"}
FULL_TURN = 6.2832


def command(name: str, *values: object) -> str:
    brief = [int(value) if isinstance(value, float) and value.is_integer() else value for value in values]
    return json.dumps([COMMANDS[name], brief], separators=(",", ":"))


def style(**values: object) -> list[str]:
    return [command("set", Canvas.ATTRS[name], value) for name, value in values.items()]


SAVE, RESTORE, CLOSE = command("save"), command("restore"), command("closePath")


@lru_cache(maxsize=4096)
def drawn(shape: Shape, opacity: float = 1) -> str:
    """A shape's commands, with commas between them. `opacity` is that of the groups around it."""
    if isinstance(shape, Group):
        return ",".join(_group(shape, opacity * shape.opacity))
    return ",".join(_text(shape) if isinstance(shape, Text) else _figure(shape))


def _group(group: Group, opacity: float) -> Iterator[str]:
    yield SAVE
    yield command("transform", group.scale, 0, 0, group.scale, *group.at)
    if group.turn:
        yield command("rotate", radians(group.turn))
    if group.opacity != 1:
        yield from style(global_alpha=opacity)
    yield from (drawn(shape, opacity) for shape in group.shapes)
    yield RESTORE


def _text(text: Text) -> Iterator[str]:
    yield from style(font=f"700 {text.size}px {FONT}", fill_style=text.fill)
    yield command("fillText", text.text, text.centre[0], text.centre[1] + text.size * 0.06)


def _figure(shape: Polygon | Circle | Stroke | Path) -> Iterator[str]:
    yield command("beginPath")
    if isinstance(shape, Circle):
        yield command("arc", *shape.centre, shape.radius, 0, FULL_TURN)
    elif isinstance(shape, Path):
        outline = (step for part in re.split("(?=M)", shape.outline) for step in _part(part))
        yield from (step for step in outline if shape.stroke or step != CLOSE)  # a fill closes it anyway
    else:
        yield from (command("lineTo", round(x, 1), round(y, 1)) for x, y in shape.points)
        if isinstance(shape, Polygon):
            yield CLOSE
    if not isinstance(shape, Stroke) and shape.fill:
        yield from (*style(fill_style=shape.fill), command("fill"))
    if shape.stroke:
        yield from (*style(stroke_style=shape.stroke, line_width=shape.width), command("stroke"))


def _part(outline: str) -> list[str]:
    """Most parts of a building are boxes and ovals, for each of which a canvas has a shorter command."""
    match found := steps(outline):
        case ("M", (x, y)), ("L", second), ("L", (right, bottom)), ("L", fourth), ("Z", _):
            if (second, fourth) == ((right, y), (x, bottom)):
                return [command("rect", x, y, round(right - x, 2), round(bottom - y, 2))]
        case ("M", (left, y)), ("C", (*_, x, top)), ("C", _), ("C", _), ("C", _), ("Z", _):
            across, down = round(x - left, 2), round(y - top, 2)
            if min(across, down) > 0 and outline == oval((x, y), across, down).outline:
                start = command("moveTo", round(x + across, 2), y)
                return [start, command("ellipse", x, y, across, down, 0, 0, FULL_TURN, False)]
    return [command(PEN[step], *points) for step, points in found]
