"""A live plotly figure.

plotly's own FigureWidget carries 5 MB of script each, validates every change in the kernel, and forgets
changes when the page reloads. This one takes plain figure data and sends the difference. A browser asks
for plotly.js only if it has no copy.
"""

import gzip
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import traitlets
from ipywidgets import Widget
from plotly.offline import get_plotlyjs, get_plotlyjs_version

from nexus_widgets.charts.figure_grid import Data
from nexus_widgets.html import asset
from nexus_widgets.scripts import ScriptedWidget


@cache
def _packed_library() -> bytes:
    return gzip.compress(get_plotlyjs().encode(), 5)


def edits(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Iterator[list[Any]]:
    """What turns `old` into `new`: `[path, value]` sets, and `[path, items, start]` replaces a list's end."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in new:
            yield from edits(old[key], new[key], (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        kept = 0
        for was, item in zip(old, new, strict=False):
            if isinstance(item, dict):
                yield from edits(was, item, (*path, kept))
            elif was != item:
                break
            kept += 1
        if kept < max(len(old), len(new)):
            yield [path, new[kept:], kept]
    else:
        yield [path, new]


class Plot(ScriptedWidget):
    script = "charts/plot.js"
    _css = asset("frontend/styles/charts.css")

    library = traitlets.Unicode(get_plotlyjs_version()).tag(sync=True)
    # Sent when a page loads or has missed a patch, and always as it is at that moment.
    whole = traitlets.Any().tag(sync=True, to_json=lambda _, plot: plot.shown)
    patch = traitlets.Dict().tag(sync=True)

    def __init__(self, pick: Callable[[int], None] | None = None) -> None:
        self.shown: Data = {"version": 0, "figure": {"data": [], "layout": {}}}
        self._pick: Callable[[int], None] | None = pick
        super().__init__()
        self.on_msg(self._receive)

    def show(self, figure: Data) -> None:
        """Draw a `rounds_chart` or a `FigureGrid`'s figure, which must not be changed afterwards."""
        if changes := list(edits(self.shown["figure"], figure)):
            version = self.shown["version"] + 1
            self.shown = {"version": version, "figure": figure}
            self.patch = {"version": version, "edits": changes}

    def _receive(self, _: Widget, message: Any, buffers: list[memoryview]) -> None:
        match message:
            case {"want": "whole"}:
                self.send_state("whole")
            case {"want": "library", "packed": packed}:
                script = _packed_library() if packed else get_plotlyjs().encode()
                self.send({"library": self.library, "packed": bool(packed)}, [script])
            case {"pick": move} if type(move) is int and self._pick:
                self._pick(move)

    def close(self) -> None:
        self._pick = None
        super().close()
