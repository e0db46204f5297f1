"""A picture as plain shapes, so that the canvas, the page and paper draw the same thing.

A colour is `#rrggbb`, or `#rrggbbaa` to let what is behind it show. Shapes can be compared and hashed.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

Point = tuple[float, float]
FONT = "'Segoe UI', Roboto, Arial, 'Liberation Sans', sans-serif"


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: str = ""
    stroke: str = ""
    width: float = 1


class Circle(NamedTuple):
    centre: Point
    radius: float
    fill: str = ""
    stroke: str = ""
    width: float = 1


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    stroke: str
    width: float = 1


class Text(NamedTuple):
    centre: Point
    text: str
    size: float
    fill: str


class Path(NamedTuple):
    """An outline as SVG writes it, with the commands M, L, H, V, Q, C and Z in either case."""

    outline: str
    fill: str = ""
    stroke: str = ""
    width: float = 1


class Group(NamedTuple):
    """Shapes scaled, turned clockwise by `turn` degrees, and moved so that their (0, 0) is `at`."""

    shapes: "Drawing"
    at: Point = (0, 0)
    scale: float = 1
    turn: float = 0
    opacity: float = 1
    css: str = ""  # a class, by which a page can set the group in motion


Shape = Polygon | Circle | Stroke | Text | Path | Group
Drawing = tuple[Shape, ...]


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 1) + 0:g}" for value in values)


def rect(
    left: float, top: float, width: float, height: float, fill: str = "", radius: float = 0, stroke: str = ""
) -> Path:
    """A box, with round corners if it has a `radius`."""
    if not radius:
        return Path(
            f"M{_numbers(left, top)}h{_numbers(width)}v{_numbers(height)}H{_numbers(left)}z", fill, stroke
        )
    r, across, down = radius, width - 2 * radius, height - 2 * radius
    return Path(
        f"M{_numbers(left + r, top)}h{_numbers(across)}q{_numbers(r, 0, r, r)}v{_numbers(down)}"
        f"q{_numbers(0, r, -r, r)}h{_numbers(-across)}q{_numbers(-r, 0, -r, -r)}v{_numbers(-down)}"
        f"q{_numbers(0, -r, r, -r)}z",
        fill,
        stroke,
    )


def oval(
    centre: Point, across: float, down: float, fill: str = "", stroke: str = "", width: float = 1
) -> Path:
    """An ellipse with these two radii."""
    x, y, a, b = across, down, across * 0.552, down * 0.552
    quarters = (
        0,
        -b,
        x - a,
        -y,
        x,
        -y,
        a,
        0,
        x,
        y - b,
        x,
        y,
        0,
        b,
        a - x,
        y,
        -x,
        y,
        -a,
        0,
        -x,
        b - y,
        -x,
        -y,
    )
    return Path(f"M{_numbers(centre[0] - x, centre[1])}c{_numbers(*quarters)}z", fill, stroke, width)


def merged(paths: Iterable[Path]) -> Path:
    """Many paths as one, painted like the first. It is less to send, and overlaps do not show through."""
    parts = tuple(paths)
    return parts[0]._replace(outline="".join(part.outline for part in parts)) if parts else Path("")


_TAKES = {"M": 2, "L": 2, "H": 1, "V": 1, "Q": 4, "C": 6}


def steps(outline: str) -> tuple[tuple[str, tuple[float, ...]], ...]:
    """An outline as the M, L, Q, C and Z that a canvas knows, each with its points counted from (0, 0)."""
    found = list[tuple[str, tuple[float, ...]]]()
    pen = start = (0.0, 0.0)
    for letter, text in re.findall(r"([A-Za-z])([^A-Za-z]*)", outline):
        kind, values = letter.upper(), [float(each) for each in re.findall(r"-?(?:\d*\.\d+|\d+)", text)]
        if kind == "Z":
            found.append(("Z", ()))
            pen = start
            continue
        takes = _TAKES[kind]
        for at in range(0, len(values), takes):
            origin, given = pen if letter.islower() else (0.0, 0.0), values[at : at + takes]
            if kind == "H":
                points = [origin[0] + given[0], pen[1]]
            elif kind == "V":
                points = [pen[0], origin[1] + given[0]]
            else:
                points = [value + origin[index % 2] for index, value in enumerate(given)]
            step = "L" if kind in "HV" or (kind == "M" and at) else kind
            found.append((step, tuple(round(value, 2) for value in points)))
            pen = points[-2], points[-1]
            start = pen if step == "M" else start
    return tuple(found)


def _tag(name: str, inner: Markup | None = None, /, **attributes: object) -> Markup:
    given = Markup().join(
        Markup(' {}="{}"').format(key.strip("_").replace("_", "-"), value)
        for key, value in attributes.items()
        if value != ""
    )
    return Markup(f"<{name}{given}/>" if inner is None else f"<{name}{given}>{inner}</{name}>")


def _group(group: Group) -> Markup:
    inner = elements(group.shapes)
    if group.css:  # an element of its own, since a style's transform would replace the group's
        inner = _tag("g", inner, class_=group.css)
    transform = f"translate({_numbers(*group.at)})" if group.at != (0, 0) else ""
    transform += f"rotate({_numbers(group.turn)})" if group.turn else ""
    transform += f"scale({group.scale:.3g})" if group.scale != 1 else ""
    opacity = f"{group.opacity:.2g}" if group.opacity != 1 else ""
    return _tag("g", inner, transform=transform, opacity=opacity) if transform or opacity else inner


@lru_cache(maxsize=4096)
def _element(shape: Shape) -> Markup:
    if isinstance(shape, Group):
        return _group(shape)
    if isinstance(shape, Text):
        x, y = map(_numbers, shape.centre)
        return _tag("text", Markup.escape(shape.text), x=x, y=y, font_size=shape.size, fill=shape.fill)
    paint = {
        "fill": "none" if isinstance(shape, Stroke) else shape.fill or "none",
        "stroke": shape.stroke,
        "stroke_width": shape.width if shape.stroke else "",
    }
    if isinstance(shape, Path):
        return _tag("path", d=shape.outline, **paint)
    if isinstance(shape, Circle):
        x, y = map(_numbers, shape.centre)
        return _tag("circle", cx=x, cy=y, r=_numbers(shape.radius), **paint)
    points = " ".join(_numbers(*point) for point in shape.points)
    return _tag("polyline" if isinstance(shape, Stroke) else "polygon", points=points, **paint)


def elements(shapes: Iterable[Shape]) -> Markup:
    """The shapes as what goes inside an SVG element."""
    return Markup().join(map(_element, shapes))


def to_svg(
    shapes: Iterable[Shape], width: float, height: float, label: str = "", corner: Point = (0, 0)
) -> Markup:
    """The shapes as one SVG element, from the top left `corner`. Without a label, screen readers skip it."""
    role = Markup('role="img" aria-label="{}"').format(label) if label else Markup('aria-hidden="true"')
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {:.0f} {:.0f}" {} font-family="{}" '
        'font-weight="700" text-anchor="middle" dominant-baseline="central" '
        'stroke-linejoin="round" stroke-linecap="round">{}</svg>'
    ).format(_numbers(*corner), width, height, role, FONT, elements(shapes))


def background_rule(selector: str, svg: Markup) -> str:
    """A style rule that puts a picture behind elements, so that their HTML need not carry it at each move."""
    address = quote(str(svg), safe=' =/:,()"')
    return f"{selector}{{background-image:url('data:image/svg+xml,{address}')}}"
