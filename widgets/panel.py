"""One widget for all our controls: it shows HTML from the kernel and reports what people do there.

    <button data-act="undo">              act("undo", "")
    <button data-act="pick" value="c4">   act("pick", "c4")
    <select data-act="view">              act("view", its value) on change; a checkbox gives "on" or ""
    <textarea data-act="note" data-live>  the same as it is typed
    <form data-act="move">                act("move", its named fields as JSON); `data-clear` empties it
    <input type="file" data-act="open">   on_file("open", name, content) for each file chosen

New HTML is patched into the old, so focus, scrolling and half-typed text stay. An element with
`data-key` is matched by it, and has `data-new` until the next patch if it is added to a parent that stays.
`data-focus` takes the focus when it appears, if the focus was in that widget.
The `data-row` button whose value is `current` is marked and kept in view, so a long list need not be resent.
A screen with `data-arrive` scrolls into view when a click has just brought it up.
A page of buttons is then one widget, not hundreds, and is plain HTML to keyboards and screen readers.

One press is one action. A second within 0.4 s is dropped, and so is the same press made before its answer
was drawn. A button that has left the HTML meanwhile is refused. `data-repeat`, on or around a control, lifts
all three rules.

Text that must not be lost stays in the browser, under its owner's id, until the store has it:

    <textarea data-act="write" data-draft="KEY" data-owner="ID" data-stored="what the store has confirmed">
    the newest text that Python holds</textarea>
    <span data-saved="KEY">…</span> <span data-unsaved="KEY">…</span>      the browser shows one of these

`on_text("write", text, base)` hears each key, and hears the text again after a reload or a lost link. `base`
is the text that it was typed over: if Python holds another, a second writer came between. It may return a
text that the field must hold instead.
"""

import json
import sys
from collections.abc import Callable
from threading import RLock
from typing import Any

import traitlets
from ipywidgets import Widget
from markupsafe import Markup

from nexus.errors import UserError, report
from nexus.language import _, translated
from nexus_widgets.html import asset
from nexus_widgets.panel_input import OfferedControls, RecentPresses, TypingRuns
from nexus_widgets.scripts import ScriptedWidget

MAX_UPLOAD_BYTES = 8_000_000  # a notebook server's sockets take 10 MB at most
MAX_VALUE = 100_000


class StaleControl(UserError):
    """A browser sent a value that no control on the page has."""

    def __init__(self) -> None:
        super().__init__(_("That button is out of date. Look again, and try once more."))


def send_now() -> None:
    """Wait until the kernel has sent what widgets have changed, before some long work.

    Its sending thread would otherwise queue behind that work for every part of every message. Flushing
    ipykernel's standard output waits for that thread.
    """
    if hasattr(sys.stdout, "pub_thread"):
        sys.stdout.flush()


def form_fields(value: str) -> dict[str, str]:
    """The fields of a form that was sent."""
    try:
        return {str(key): str(text) for key, text in json.loads(value).items()}
    except (ValueError, AttributeError, RecursionError):
        raise StaleControl from None


def whole(value: str) -> int:
    """The number that a control stands for."""
    try:
        return int(value)
    except ValueError:
        raise StaleControl from None


class Panel(ScriptedWidget):
    """`act` hears what people do. An error in it shows on the panel, since Jupyter would show nothing."""

    script = "panel/panel.js"
    _css = asset("frontend/styles/panel.css")

    html = traitlets.Unicode().tag(sync=True)
    current = traitlets.Unicode().tag(sync=True)
    revision = traitlets.Int().tag(sync=True)  # rises with new HTML, and with the answer to each press
    # In which frame new HTML is drawn: the next, that of the next other panel, or the one after theirs.
    timing = traitlets.Enum(("first", "along", "after"), "first").tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    max_upload = traitlets.Int(MAX_UPLOAD_BYTES).tag(sync=True)

    def __init__(
        self,
        act: Callable[[str, str], None] | None = None,
        on_file: Callable[[str, str, bytes], None] | None = None,
        classes: str = "",
        on_text: Callable[[str, str, str], str | None] | None = None,
    ) -> None:
        super().__init__()
        self._act, self._on_file, self._on_text = act, on_file, on_text
        self._offered, self._presses, self._runs = OfferedControls("", 0), RecentPresses(), TypingRuns()
        self._revising = RLock()
        for name in classes.split():
            self.add_class(name)
        self.on_msg(self._receive)

    def show(self, html: Markup | str) -> None:
        """Show the result of `render`. Plain text is escaped."""
        text = str(Markup.escape(translated(html)))
        with self._revising:
            if text != self.html:
                self._offered = OfferedControls(text, self.revision + 1)
                with self.hold_sync():
                    self.html, self.revision = text, self._offered.revision

    def download(self, name: str, content: bytes) -> None:
        """Hand a file to the browser that just acted."""
        self.send({"download": name}, [content])

    def forget_drafts(self, owner: str) -> None:
        """Have the browser drop all that this owner has typed and the store has not confirmed."""
        self.send({"forget": owner})

    def _receive(self, widget: Widget, message: Any, buffers: list[memoryview]) -> None:
        if not isinstance(message, dict):
            return
        action, value = message.get("act"), message.get("value")
        if not (isinstance(action, str) and isinstance(value, str) and len(value) <= MAX_VALUE):
            return
        try:
            match message:
                case {"draft": {"owner": str(), "key": str(), "run": str(), "base": str()} as draft}:
                    self._typed(action, value, draft)
                case {"seen": int(seen)}:
                    self._pressed(action, value, seen)
                case _ if buffers and self._on_file:
                    self.error = ""
                    self._on_file(action, value, bytes(buffers[0]))
                case _:
                    self._tell(action, value)
        except Exception as error:
            self.error = report(error)

    def _tell(self, action: str, value: str) -> None:
        self.error = ""
        if self._act:
            self._act(action, value)

    def _pressed(self, action: str, value: str, seen: int) -> None:
        """`seen` is the revision that was on the screen."""
        try:
            if self._presses.is_double(action, value, seen):
                return
            if seen < self._offered.revision and not self._offered.has_press(action, value):
                raise StaleControl
            self._tell(action, value)
        finally:
            with self._revising:
                self.revision += 1
                self._presses.note(action, value, self.revision)

    def _typed(self, action: str, text: str, draft: dict[str, Any]) -> None:
        owner, key, run = draft["owner"], draft["key"], draft["run"]
        if not (self._on_text and self._offered.has_field(action, owner, key)):
            return
        self.error = ""
        instead = self._on_text(action, text, self._runs.typed_over(owner, key, run, draft["base"]))
        self._runs.note(owner, key, run, text if instead is None else instead)
        heard = {"owner": owner, "key": key, "run": run, "count": draft.get("count"), "instead": instead}
        self.send({"heard": heard})

    def close(self) -> None:
        self._act = self._on_file = self._on_text = None
        super().close()


def close_all(widget: Widget) -> None:
    """Close a widget with its children, layouts and styles, which ipywidgets would keep for ever."""
    for child in getattr(widget, "children", ()):
        close_all(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None)):
        if isinstance(part, Widget):
            part.close()
    widget.close()
