"""How a game plugs into the screens. Its presenter turns one seat's view into plain data with stable ids,
and its renderer draws that data: live, as a still picture, or in words.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from ipywidgets import Widget
from markupsafe import Markup

from nexus.analysis.timeline import LogEntry
from nexus.engine.moves import END, Move
from nexus.engine.series import Reading
from nexus.engine.view import View
from nexus.game import Game
from nexus.language import _, number, signed
from nexus_widgets.panel import StaleControl

V = TypeVar("V", bound=View)
B = TypeVar("B")

Spot = str
"""The id of something that can be picked: a field, a card, a pile or a player. Notes store it."""


@dataclass(frozen=True)
class Scene(Generic[V]):
    """A view, and what to point out in it."""

    view: V
    picked: Spot = ""  # in a review or on paper; at a table only the browser knows what is picked
    suggested: Spot = ""
    news: Sequence[LogEntry] = ()  # since this seat last moved
    landmark: LogEntry | None = None  # the latest of all
    can_act: bool = True
    hand_hidden: bool = False  # then nothing that only this seat knows may be in the result
    with_rivals: bool = True  # False at a table, which shows the players and the goals itself
    revealed: Any = None  # the whole state, for a review that shows everything
    is_own: bool = True  # False where the reader is not this seat's player, and must not be called "you"


@dataclass(frozen=True)
class Choice:
    """A button that plays some moves as one action. The table adds their effect, or why they are refused."""

    moves: tuple[Move, ...]
    label: str
    note: str = ""  # what the four gauges cannot say, such as what it does to a rival
    picture: Markup | None = None  # about 44 px square
    minor: bool = False  # a plain button under the others, with no effect shown


@dataclass(frozen=True)
class Menu:
    """What opens beside a picked spot. Every spot's menu is on the page already, so keep them short."""

    title: str
    text: str = ""
    choices: Sequence[Choice] = ()
    more: Sequence[Choice] = ()  # shown as a list to choose from
    picture: Markup | None = None  # the thing itself, large; it may hold further spots
    form: Markup | None = None  # a <form data-act="compose">, whose fields go to `Presenter.compose`
    fact: str = ""  # small print
    urgent: bool = False  # it opens by itself, whenever its title is new


@dataclass(frozen=True)
class Gauge:
    """Where a player stands in one of the four measures."""

    measure: str
    label: str
    value: str
    note: str = ""  # two or three words, such as "needs 40"
    alarm: bool = False


@dataclass(frozen=True)
class Goal:
    """One part of what it takes to win."""

    label: str
    text: str  # such as "2 of 3"
    share: float
    met: bool = False
    alarm: bool = False
    measure: str = ""  # for its icon and colour


@dataclass(frozen=True)
class PlayerBrief:
    """A player in a few words, for the row of players."""

    text: str
    share: float  # of the way to the goal
    spot: Spot  # whose menu says more
    longer: str = ""  # in place of the text, where there is room for three words


@dataclass(frozen=True)
class GuideStep:
    """One step of a player's guided first turn."""

    number: int
    of: int
    text: str
    points: bool = True  # at the spot that the hint bot would pick


@dataclass(frozen=True)
class SeatRule:
    """A house rule that holds a value for each seat. The set-up form asks for it beside each name."""

    name: str
    options: Mapping[str, str]  # labels by value; the value "" leaves it to chance


class Presenter(ABC, Generic[V, B]):
    """It keeps no state and makes no widget. `B` is the game's own plain data for its board."""

    has_hands: ClassVar[bool] = False  # whether people at one screen have secrets from each other
    guides_set_up: ClassVar[bool] = True  # whether step 1 of the guide is round 0, which a game may skip

    @abstractmethod
    def board(self, scene: Scene[V]) -> B: ...

    @abstractmethod
    def prompt(self, view: V) -> str:
        """What this seat can do now, in whole sentences without its name. Empty if there is nothing."""

    @abstractmethod
    def gauges(self, view: V, reading: Reading) -> list[Gauge]:
        """The seat's money, energy, water and impact."""

    @abstractmethod
    def goals(self, view: V, seat: int) -> list[Goal]: ...

    @abstractmethod
    def standing(self, view: V, seat: int) -> PlayerBrief: ...

    @abstractmethod
    def menus(self, scene: Scene[V]) -> dict[Spot, Menu]:
        """A menu for each spot. The table drops their choices and forms unless `scene.can_act`."""

    def urgent_menus(self, scene: Scene[V]) -> dict[Spot, Menu]:
        """Those that open by themselves, if they can be had sooner than all `menus`."""
        return {}

    @abstractmethod
    def choice(self, view: V, move: Move) -> Choice:
        """Any one move as a button, for a hint and for the button that ends a turn."""

    @abstractmethod
    def spot_of(self, view: V, move: Move) -> Spot:
        """Where to click for a move."""

    def is_common(self, spot: Spot) -> bool:
        """Whether a spot is the same thing in every seat's view."""
        return False

    @abstractmethod
    def name_of(self, scene: Scene[V]) -> str:
        """The picked spot, as a note that points at it would call it."""

    @abstractmethod
    def guide(self, view: V, moves_made: int) -> GuideStep: ...

    @abstractmethod
    def rules_card(self, view: V) -> Markup: ...

    def ending(self, game: Game, seat: int | None) -> Markup:
        """What a finished game adds under its result. `seat` is that of the one person at the screen."""
        return Markup()

    def seat_rule(self, house: Any, own: Any) -> SeatRule | None:
        """`own` is a teacher's own board or deck, or None."""
        return None

    def spots_in(self, log_entry: LogEntry) -> Sequence[Spot]:
        """What a line of the log lights up."""
        return ()

    def source_picture(self, view: V, source: str) -> Markup:
        """For the debrief, by the id of a `Contribution`."""
        return Markup()

    def is_done(self, view: V) -> bool:
        """Whether all that is worth doing now is to end the turn."""
        return view.legal_moves == (END,)

    def change(self, measure: str, least: float, most: float) -> str:
        """What a choice does to one gauge. The two ends differ if it turns up something hidden."""
        if round(least) == round(most):
            return signed(least)
        return _("{least} to {most}", least=signed(least), most=number(most))

    def compose(self, view: V, fields: Mapping[str, str]) -> Sequence[str]:
        """The texts of the moves that a menu's form describes."""
        raise StaleControl


class Renderer(ABC, Generic[B]):
    """It draws a spot as `<button data-act="pick" value="SPOT">`, one of them with `data-home`.

    The browser sets `aria-expanded` on the spot whose menu is open, and `data-lit` on those that the log
    points at. `widget` fills whatever box it is given.
    """

    style: ClassVar[str]  # the text of the style sheet that `picture` needs

    widget: Widget

    @abstractmethod
    def __init__(self, act: Callable[[str, str], None]) -> None: ...

    @abstractmethod
    def show(self, board: B) -> None: ...

    @staticmethod
    @abstractmethod
    def picture(board: B) -> Markup:
        """As still HTML, for a page that stands alone."""

    @staticmethod
    @abstractmethod
    def in_words(board: B) -> list[str]:
        """For a screen reader."""
