"""Where a widget stands in a notebook, so that running a cell again replaces it."""

import gc
import os
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ipywidgets import Widget

from nexus.classroom.shared_computer import working_folder


def _shell() -> Any:
    from IPython.core.getipython import get_ipython  # slow to import, and a script never needs it

    shell = get_ipython()
    return shell if getattr(shell, "kernel", None) else None


@dataclass(frozen=True)
class LearnerContext:
    """Where one learner's work is kept, and which notebook they are in. Read it once, as a widget is made."""

    folder: Path
    notebook: str  # without its ending; "" outside one
    watched: bool  # someone is looking, so bots pause between turns
    # In a class: the pupil's seat at a game of the given kind, if they have one, and their released games.
    class_table: Callable[[str], Any] = lambda game: None
    class_games: tuple[Path, ...] = ()
    halt: Callable[[], str] = lambda: ""  # why no table may be played just now
    withholds: Callable[[Any], bool] = lambda game: False  # a replay of it would give a class's deal away
    in_class: bool = True  # a teacher gets each answer as it is given, so no file is handed in


LEARNER: ContextVar[LearnerContext | None] = ContextVar("learner", default=None)
"""A server that runs a lesson for one pupil sets this while the cells run."""


def current_learner() -> LearnerContext:
    return LEARNER.get() or LearnerContext(
        working_folder(Path.cwd()),
        Path(os.environ.get("JPY_SESSION_NAME", "")).stem,
        bool(cell_id()),
        in_class=False,
    )


def cell_id() -> str:
    """The id of the cell being run by a browser, or ""."""
    shell = _shell()
    return str(shell.get_parent().get("metadata", {}).get("cellId") or "") if shell else ""


def own_cell(widget: Widget) -> None:
    """Close the widgets that an earlier run of this cell made. Each chart holds megabytes until then."""
    if not (cell := cell_id()):
        return
    shell = _shell()
    run = shell.get_parent()["header"]["msg_id"]
    if "_nexus_cells" not in vars(shell):
        gc.freeze()  # what is loaded by now stays, so no move need wait while it is searched for garbage
    cells: dict[str, tuple[str, list[Widget]]] = vars(shell).setdefault("_nexus_cells", {})
    last_run, widgets = cells.get(cell, (run, []))
    if last_run != run:
        while widgets:
            widgets.pop().close()
    cells[cell] = run, [*widgets, widget]
