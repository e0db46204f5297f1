"""River for the screens."""

from collections.abc import Sequence

from markupsafe import Markup

from nexus.analysis.timeline import LogEntry
from nexus.engine.moves import END, Move
from nexus.engine.rules import TABLE
from nexus.engine.series import Reading
from nexus.game import Game
from nexus.games.river import values
from nexus.games.river.ending import caveat, comparison
from nexus.games.river.moves import GROW, Build, Retire
from nexus.games.river.town import power_needed
from nexus.games.river.values import CARBON_SHARE, WEATHER
from nexus.games.river.view import Outlook, RiverView
from nexus.games.river.words import WEATHER_NAMES, cause_of_round
from nexus.language import _, ngettext, number
from nexus_widgets.games.presenter import (
    Choice,
    Gauge,
    Goal,
    GuideStep,
    Menu,
    PlayerBrief,
    Presenter,
    Scene,
    Spot,
)
from nexus_widgets.games.river import menus
from nexus_widgets.games.river.board import RIVER, THERMOMETER, RiverBoard, river_board, spot_of
from nexus_widgets.games.river.pictures import building_picture, weather_picture
from nexus_widgets.html import render

_IF = {"rain": _("if it rains"), "calm": _("if calm"), "dry": _("if dry"), "drought": _("if drought")}


def _likeliest(view: RiverView) -> Outlook:
    return max(view.outlook(), key=lambda card: card.cards)


def _most_points(view: RiverView) -> int:
    return max(view.players[seat].points for seat in (view.seat, *view.rivals))


def _share(view: RiverView, seat: int) -> float:
    """Against the best town. No bar is full until the game is over."""
    played = 1 if view.clock.is_over else (view.round - 1) / view.clock.last_round
    return played * view.players[seat].points / max(1, _most_points(view))


class RiverPresenter(Presenter[RiverView, RiverBoard]):
    has_hands, guides_set_up = True, False

    def board(self, scene: Scene[RiverView]) -> RiverBoard:
        return river_board(scene)

    def prompt(self, view: RiverView) -> str:
        if view.plan.ready:
            return _("You are ready. Undo reopens your plan.")
        if view.is_summit and not view.plan.vote:
            return _("First vote: should carbon have a price? Then build.")
        if view.is_test:
            return _("The test: no more building. Press Ready.")
        if self.is_done(view):
            return _("You can add no more. Press Ready.")
        return _("Lit houses score. Grow or build, then press Ready.")

    def is_done(self, view: RiverView) -> bool:
        return all(isinstance(move, Retire) or move == END for move in view.legal_moves)

    def gauges(self, view: RiverView, reading: Reading) -> list[Gauge]:
        """What the plan would bring in the likeliest weather. At the end, what the last round brought."""
        town, card = view.planned, _likeliest(view)
        weather, run = (view.weather, town.run) if view.clock.is_over else (card.weather, card.run)
        when = _("last round") if view.clock.is_over else _IF[weather]
        lost, needed = card.shortage, power_needed(town.level, weather, run.waterworks)
        spent = _("€{price} planned", price=view.plan.price) if view.plan.price else _("to spend")
        power = _("{now} of {goal}", now=run.power, goal=needed)
        power = _("✓ {power}", power=run.power) if run.power >= needed else power
        water = _("{now} of {goal}", now=run.water, goal=WEATHER[weather].water)
        return [
            Gauge("money", _("Money"), _("€{amount}", amount=number(town.money)), spent, town.money < 0),
            Gauge("energy", _("Power"), power, when, run.lit < town.level),
            Gauge("water", _("Water use"), water, when, bool(lost.dark_for_water) and not view.clock.is_over),
            Gauge("impact", _("New carbon"), number(run.carbon), when),
        ]

    def goals(self, view: RiverView, seat: int) -> list[Goal]:
        town, best = view.players[seat], _most_points(view)
        behind = best - town.points
        points = _("{behind} behind", behind=behind) if behind else _("{points} so far", points=best)
        return [
            Goal(_("Most points"), points, _share(view, seat), met=seat in view.clock.winners),
            Goal(
                _("Town's carbon"),
                _("{now}, limit {most}", now=town.carbon, most=CARBON_SHARE),
                town.carbon / CARBON_SHARE,
                alarm=town.carbon > CARBON_SHARE,
                measure="impact",
            ),
        ]

    def standing(self, view: RiverView, seat: int) -> PlayerBrief:
        points = view.players[seat].points
        short, longer = ngettext("{n} pt", "{n} pts", points), ngettext("{n} point", "{n} points", points)
        return PlayerBrief(short, _share(view, seat), f"town:{seat}", longer)

    def menus(self, scene: Scene[RiverView]) -> dict[Spot, Menu]:
        return menus.menus(scene)

    def choice(self, view: RiverView, move: Move) -> Choice:
        return menus.choice(view, move)

    def spot_of(self, view: RiverView, move: Move) -> Spot:
        return spot_of(move)

    def spots_in(self, log_entry: LogEntry) -> Sequence[Spot]:
        if log_entry.seat != TABLE:
            return [f"town:{log_entry.seat}"]
        return {"weather": [RIVER], "warming": [THERMOMETER]}.get(log_entry.kind, [])

    def source_picture(self, view: RiverView, source: str) -> Markup:
        return building_picture(source) if source in values.KINDS else Markup()

    def is_common(self, spot: Spot) -> bool:
        return spot in (RIVER, THERMOMETER) or spot.startswith("town:")

    def name_of(self, scene: Scene[RiverView]) -> str:
        menu = menus.menus(scene).get(scene.picked)
        return menu.title if menu else scene.picked

    def guide(self, view: RiverView, moves_made: int) -> GuideStep:
        if GROW in view.legal_moves and not view.plan.build:
            return GuideStep(1, 3, _("Lit houses earn points. Pick Grow to add one."))
        if _likeliest(view).shortage.dark and any(isinstance(move, Build) for move in view.legal_moves):
            return GuideStep(2, 3, _("A house would stay dark. Pick a plant to power it."))
        return GuideStep(3, 3, _("Check the weather cards, then press Ready."), points=False)

    def rules_card(self, view: RiverView) -> Markup:
        return render("games/river/rules.html", values=values, house=view.house)

    def ending(self, game: Game, seat: int | None) -> Markup:
        view = game.view(seat or 0)
        assert isinstance(view, RiverView)
        results = comparison(game.record, game.node)
        return render(
            "games/river/ending.html",
            cause="" if seat is None else cause_of_round(view.me, view.weather, view.price),
            results=results,
            caveat=caveat(results),
            most=max(1, *(result.points for result in results)),
            hottest=max(values.LIMIT_STEP + 2, *(result.air / values.CARBON_A_STEP for result in results)),
            values=values,
            names=WEATHER_NAMES,
            picture=weather_picture,
        )
