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

from nexus_widgets.shapes import FONT, Circle, Group, Path, Polygon, Shape, Stroke, Text, steps

PEN = {"M": "moveTo", "L": "lineTo", "Q": "quadraticCurveTo", "C": "bezierCurveTo", "Z": "closePath"}


def command(name: str, *values: object) -> str:
    brief = [int(value) if isinstance(value, float) and value.is_integer() else value for value in values]
    return json.dumps([COMMANDS[name], brief], separators=(",", ":"))


def style(**values: object) -> list[str]:
    return [command("set", Canvas.ATTRS[name], value) for name, value in values.items()]


SAVE, RESTORE = command("save"), command("restore")


@lru_cache(maxsize=4096)
def drawn(shape: Shape, opacity: float = 1) -> str:
    """A shape's commands, with commas between them. `opacity` is that of the groups around it."""
    if isinstance(shape, Group):
        return ",".join(_group(shape, opacity * shape.opacity))
    return ",".join(_text(shape) if isinstance(shape, Text) else _figure(shape))


def _group(group: Group, opacity: float) -> Iterator[str]:
    yield SAVE
    if group.at != (0, 0):
        yield command("translate", *group.at)
    if group.turn:
        yield command("rotate", radians(group.turn))
    if group.scale != 1:
        yield command("scale", group.scale, group.scale)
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
        yield command("arc", *shape.centre, shape.radius, 0, 6.2832)
    elif isinstance(shape, Path):
        yield from _outline(shape.outline)
    else:
        yield from (command("lineTo", round(x, 1), round(y, 1)) for x, y in shape.points)
        if isinstance(shape, Polygon):
            yield command("closePath")
    if not isinstance(shape, Stroke) and shape.fill:
        yield from (*style(fill_style=shape.fill), command("fill"))
    if shape.stroke:
        yield from (*style(stroke_style=shape.stroke, line_width=shape.width), command("stroke"))


def _outline(outline: str) -> Iterator[str]:
    """Most parts of a building are boxes, for which a canvas has one command in place of five."""
    for part in re.split("(?=M)", outline):
        match found := steps(part):
            case ("M", (x, y)), ("L", second), ("L", (right, bottom)), ("L", fourth), ("Z", _) if second == (
                right,
                y,
            ) and fourth == (x, bottom):
                yield command("rect", x, y, round(right - x, 2), round(bottom - y, 2))
            case _:
                yield from (command(PEN[step], *points) for step, points in found)
