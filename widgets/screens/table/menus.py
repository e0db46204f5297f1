"""Every spot's menu, with each choice's effect worked out, so that a pick needs no round trip."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from nexus.analysis.preview import Previews
from nexus.engine.series import SERIES
from nexus.language import _
from nexus.language.catalogues import LANGUAGE
from nexus_widgets.art.measures import icon
from nexus_widgets.games.presenter import Choice, Gauge, Menu, Scene, Spot
from nexus_widgets.html import asset, render
from nexus_widgets.panel import Panel
from nexus_widgets.screens.table.controls import Controls, stamped

HINT_SPOT = "hint"  # for a hinted move that no spot offers


class MenuPanel(Panel):
    """It lies over its whole screen, and opens the menu of whichever spot is picked there."""

    _css = asset("frontend/styles/table.css") + asset("frontend/styles/menus.css")
    add_ons = ("table/menus.js", "table/lights.js", "table/tab-stops.js", "table/keep-focus.js")

    def __init__(self, act: Callable[[str, str], None]) -> None:
        super().__init__(act, classes="nx-at-menus")
        self._made_from: object = None
        self._seat: int | None = None

    def hand_over(self, controls: Controls, scene: Scene[Any], gauges: list[Gauge]) -> None:
        """As the board changes hands, the last player's menus must go, and the next one's news may open."""
        if self._seat not in (None, scene.view.seat):
            self._show_timed(menus_page(controls, scene, gauges, only_urgent=True), "along")
            self._made_from = None
        self._seat = scene.view.seat

    def follow(self, controls: Controls, scene: Scene[Any], gauges: list[Gauge]) -> None:
        """The menus take longest to work out, and another seat's secret plan changes nothing in them."""
        at_screen = controls.id, controls.version, controls.hint, controls.seating.here, LANGUAGE.get()
        made_from = scene, at_screen, controls.seating.covered, controls.pick_holds_bots
        if made_from != self._made_from:
            self._show_timed(menus_page(controls, scene, gauges), "after")
            self._made_from = made_from

    def _show_timed(self, html: Markup, timing: str) -> None:
        with self.hold_sync():
            self.timing = timing
            self.show(html)


@dataclass(frozen=True)
class Option:
    """A choice as the table shows it."""

    choice: Choice
    value: str
    refusal: str | None
    effects: dict[str, str]  # by the measures that change
    hinted: bool


@dataclass(frozen=True)
class OpenableMenu:
    menu: Menu
    options: list[Option]
    more: dict[str, str]  # labels by value
    hint: str
    call: str  # the browser opens it whenever this is new
    cut_in: tuple[int, str] | None  # the seat and name of a person here who could play out of turn

    @property
    def is_hinted(self) -> bool:
        return any(option.hinted for option in self.options)

    @property
    def refusal(self) -> str | None:
        """The one reason against all of several choices, which is said once in their place."""
        reasons = {option.refusal for option in self.options}
        return reasons.pop() if len(reasons) == 1 < len(self.options) else None


def _option(controls: Controls, previews: Previews, choice: Choice) -> Option:
    ahead = previews.of(*choice.moves)
    effects = {
        measure: controls.presenter.change(measure, *ends)
        for measure, ends in ahead.effects.items()
        if measure in SERIES and any(ends)
    }
    hinted = controls.hint is not None and choice.moves == (controls.hint.move,)
    return Option(choice, stamped(controls.version, choice.moves), ahead.refusal, effects, hinted)


def _with_hint(controls: Controls, scene: Scene[Any], menus: dict[Spot, Menu]) -> Spot:
    """Make sure that a menu offers the hinted move, and say which."""
    if not controls.hint:
        return ""
    move, presenter = controls.hint.move, controls.presenter
    spot = presenter.spot_of(scene.view, move)
    offering = (at for at, menu in menus.items() if any(c.moves == (move,) for c in menu.choices))
    spot = spot if spot in menus else next(offering, HINT_SPOT)
    menu = menus.get(spot) or Menu(_("Hint"))
    if all(choice.moves != (move,) for choice in menu.choices):
        menus[spot] = replace(menu, choices=[presenter.choice(scene.view, move), *menu.choices])
    return spot


def _cutting_in(controls: Controls, scene: Scene[Any]) -> dict[Spot, tuple[int, str]]:
    game, view = controls.session.game, scene.view
    if not (scene.can_act and controls.presenter.has_hands and view.round) or game.record.rules.together:
        return {}
    others = (seat for seat in controls.seating.here if seat not in (view.seat, view.to_move))
    return {controls.presenter.standing(view, seat).spot: (seat, game.players[seat]) for seat in others}


def openable_menus(
    controls: Controls, scene: Scene[Any], only_urgent: bool = False
) -> dict[Spot, OpenableMenu]:
    if controls.seating.covered:
        return {}
    menus = (controls.presenter.urgent_menus if only_urgent else controls.presenter.menus)(scene)
    if not scene.can_act:
        menus = {spot: replace(menu, choices=(), more=(), form=None) for spot, menu in menus.items()}
    hint, hinted, cutting_in = controls.hint, _with_hint(controls, scene, menus), _cutting_in(controls, scene)
    previews = Previews(controls.session.game.record.rules, scene.view)
    return {
        spot: OpenableMenu(
            menu,
            [_option(controls, previews, choice) for choice in menu.choices],
            {stamped(controls.version, choice.moves): choice.label for choice in menu.more},
            hint.reason if hint and spot == hinted else "",
            f"hint {hint.number}" if hint and spot == hinted else menu.title if menu.urgent else "",
            cutting_in.get(spot),
        )
        for spot, menu in menus.items()
    }


def menus_page(
    controls: Controls, scene: Scene[Any], gauges: list[Gauge], only_urgent: bool = False
) -> Markup:
    menus = openable_menus(controls, scene, only_urgent)
    # Many buttons show the same few pictures, so each is sent once.
    pictures = [option.choice.picture for menu in menus.values() for option in menu.options]
    numbers = {picture: at for at, picture in enumerate(dict.fromkeys(filter(None, pictures)))}
    return render(
        "screens/table/menus.html",
        menus=menus,
        pictures=numbers,
        icons={gauge.measure: icon(gauge.measure, gauge.label) for gauge in gauges},
        version="" if only_urgent else controls.version,
        viewer=f"{scene.view.seat} {controls.id}",
        tell=controls.pick_holds_bots,
    )
