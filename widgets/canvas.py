"""A picture on ipycanvas. Its workarounds are here, but for the keyboard trap, which panels disarm."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from threading import Lock
from typing import NamedTuple

from ipycanvas import Canvas
from ipycanvas.canvas import _CanvasManager
from ipywidgets import Box, Widget

from nexus_widgets.canvas_commands import RESTORE, SAVE, command, drawn, style
from nexus_widgets.scripts import ScriptedWidget
from nexus_widgets.shapes import Drawing

SHARPEST, SHARPNESS_STEP = 2.7, 0.25  # in canvas pixels for each unit
MOST_PIXELS = 100_000  # more than any screen has on a side


class Patch(NamedTuple):
    """Shapes that all lie within a box."""

    left: float
    top: float
    right: float
    bottom: float
    shapes: Drawing

    def meets(self, other: "Patch") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class _Ruler(ScriptedWidget):
    script = "ruler.js"


class Layer(Box):
    """A canvas of named patches, in drawing order. Only the boxes of those that change are painted again.

    ipycanvas copies every pixel at each change, so the canvas has only as many as its screens can show.
    """

    def __init__(self) -> None:
        # The manager that canvases share by default leaves them blank after a page reload.
        self._manager = _CanvasManager()
        self._canvas, self._ruler = Canvas(_canvas_manager=self._manager), _Ruler()
        self._patches: Mapping[str, Patch] = {}
        self._size, self._sharpness = (0.0, 0.0), 1.0
        self._on_screen = 0, 0  # the most pixels, across and down, that any screen has given it
        self._lock = Lock()
        self._canvas.on_client_ready(self._repaint)
        self._ruler.on_msg(self._measured)
        super().__init__([self._canvas, self._ruler])
        self.add_class("nx-layer")

    def show(self, size: tuple[float, float], patches: Mapping[str, Patch]) -> None:
        with self._lock:
            old, self._patches = self._patches, patches
            changed = [patch for name, patch in patches.items() if patch != old.get(name)]
            changed += [patch for name, patch in old.items() if patch != patches.get(name)]
            if not self._fit(size) and changed:
                self._paint(changed)

    def _measured(self, ruler: Widget, message: object, buffers: object) -> None:
        match message:
            case {"pixels": [int(across), int(down)]} if max(across, down) < MOST_PIXELS:
                with self._lock:
                    self._on_screen = max(across, self._on_screen[0]), max(down, self._on_screen[1])
                    if all(self._size):
                        self._fit(self._size)

    def _fit(self, size: tuple[float, float]) -> bool:
        """Whether the canvas needed another size, and so was painted afresh."""
        wanted = max(1, *(pixels / side for pixels, side in zip(self._on_screen, size, strict=True)))
        sharpness = min(SHARPEST, SHARPNESS_STEP * ceil(wanted / SHARPNESS_STEP))
        if (size, sharpness) == (self._size, self._sharpness):
            return False
        self._size, self._sharpness = size, sharpness
        with self._canvas.hold_sync():
            self._canvas.width, self._canvas.height = (round(side * sharpness) for side in size)
        self._paint([Patch(0, 0, *size, ())])
        return True

    def _repaint(self) -> None:
        with self._lock:
            self._paint([Patch(0, 0, *self._size, ())])

    def _paint(self, boxes: Sequence[Patch]) -> None:
        canvas, scale = self._canvas, self._sharpness
        commands = [command("switchCanvas", f"IPY_MODEL_{canvas.model_id}"), SAVE, command("beginPath")]
        for box in boxes:  # in whole pixels, or their edges would show
            left, top = floor(box.left * scale), floor(box.top * scale)
            size = ceil(box.right * scale) - left, ceil(box.bottom * scale) - top
            commands.append(command("rect", left, top, *size))
        commands += [
            command("clip"),
            command("clearRect", 0, 0, canvas.width, canvas.height),
            command("scale", scale, scale),
            *style(text_align="center", text_baseline="middle", line_join="round", line_cap="round"),
        ]
        for patch in self._patches.values():
            if any(map(patch.meets, boxes)):
                commands += map(drawn, patch.shapes)
        text = f"[{','.join(commands)},{RESTORE}]".encode()
        self._manager.send({"shape": [len(text)], "dtype": "uint8"}, [text])

    def close(self) -> None:
        self._manager.close()
        super().close()
