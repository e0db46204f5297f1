"""GRID for the screens."""

from collections.abc import Sequence

from markupsafe import Markup

from nexus.analysis.timeline import LogEntry
from nexus.engine.moves import END, Move
from nexus.engine.series import Reading
from nexus.games.grid import values
from nexus.games.grid.board import CHIP_VALUES
from nexus.games.grid.economy import demand, income, meets_goal
from nexus.games.grid.moves import BuildPlant, Reactivate, Start, Upgrade
from nexus.games.grid.series import SERIES
from nexus.games.grid.state import City
from nexus.games.grid.values import CITY_INCOME, CITY_NEEDS, TOP_LEVEL
from nexus.games.grid.view import GridView
from nexus.language import _, number
from nexus_widgets.charts.comparisons import briefly
from nexus_widgets.games.grid import menus
from nexus_widgets.games.grid.board import GridBoard, field_of, grid_board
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
from nexus_widgets.html import render

ESTIMATES = {series.key: series for series in SERIES if series.estimate}


def price_list() -> Markup:
    prices = (
        (menus.PLANT, _("Plant"), values.PLANT_PRICE),
        (menus.RENEWABLE, _("Renewable"), values.RENEWABLE_PRICE),
        (City(""), _("City"), values.CITY_PRICE),
        (menus.PLANT._replace(level=1), _("Upgrade"), values.UPGRADE_PRICE),
        (None, _("Line, a field"), values.LINE_PRICE),
    )
    return render(
        "games/grid/prices.html",
        prices=[(menus.picture_of(building), name, price) for building, name, price in prices],
        levels=[
            (menus.picture_of(City("", level)), level, CITY_NEEDS[level], CITY_INCOME[level])
            for level in range(TOP_LEVEL + 1)
        ],
    )


def _power_gauge(view: GridView) -> Gauge:
    me, label, power = view.me, _("Power"), number(view.me.power)
    # A dark city counts too, so that its player sees what it takes to light it again.
    cities = [city._replace(active=True) for city in me.cities]
    if me.power < (needed := demand(view.house, cities)):
        return Gauge("energy", label, power, _("need {power}", power=needed), alarm=True)
    best = max(cities, key=lambda city: city.level, default=None)
    if best and best.level < TOP_LEVEL:
        needed = demand(view.house, cities, best.field, best.level + 1)
        return Gauge("energy", label, power, _("grow at {power}", power=needed))
    return Gauge("energy", label, power, _("need {power}", power=needed) if best else "")


class GridPresenter(Presenter[GridView, GridBoard]):
    def board(self, scene: Scene[GridView]) -> GridBoard:
        return grid_board(scene)

    def prompt(self, view: GridView) -> str:
        verbs = {type(move) for move in view.legal_moves}
        if not verbs:
            return ""
        if Start in verbs:
            return _("Pick a grey field for your first city.")
        best = max(view.me.cities, key=lambda city: city.level, default=City(""))
        if Upgrade(best.field) in view.legal_moves:
            return _("Your city on {field} can grow for free. Pick it.", field=best.field)
        if Reactivate(best.field) in view.legal_moves:
            return _("You can light your city on {field} again. Pick it.", field=best.field)
        if view.legal_moves == (END,):
            return _("€{money} buys nothing now. End your turn.", money=view.me.money)
        if not best.active:
            return _("Your city on {field} is dark. Pick it to see what it needs.", field=best.field)
        if best.level < TOP_LEVEL:
            short = demand(view.house, view.me.cities, best.field, best.level + 1) - view.me.power
            return _("Get {short} more power to grow. Pick a glowing field, or end your turn.", short=short)
        if view.me.renewables >= len(view.me.cities):
            return _("Pick a glowing field to build on, or end your turn.")
        if view.me.money < values.RENEWABLE_PRICE:
            return _("Save up €{price} for a renewable plant. End your turn.", price=values.RENEWABLE_PRICE)
        return _("Each city needs a renewable plant. Pick a glowing field.")

    def gauges(self, view: GridView, reading: Reading) -> list[Gauge]:
        earned = _("+{income} a turn", income=income(view.house, view.me))
        return [
            Gauge("money", _("Money"), _("€{amount}", amount=number(view.me.money)), earned),
            _power_gauge(view),
            Gauge("water", _("Water use"), briefly(ESTIMATES["water"], reading["water"]), _("estimate")),
            Gauge(
                "impact", _("Pollutes like"), briefly(ESTIMATES["impact"], reading["impact"]), _("estimate")
            ),
        ]

    def change(self, measure: str, least: float, most: float) -> str:
        """An estimate is rough anyway, so its middle stands for the range."""
        if measure not in ESTIMATES:
            return super().change(measure, least, most)
        middle = briefly(ESTIMATES[measure], (least + most) / 2, signed=True)
        return middle if least == most else _("≈ {amount}", amount=middle)

    def goals(self, view: GridView, seat: int) -> list[Goal]:
        player = view.players[seat]
        level, cities = max(player.top_level, 0), max(len(player.cities), 1)
        green = meets_goal(view.house, player._replace(cities=(City("", TOP_LEVEL),) * cities))
        return [
            Goal(
                _("City level"),
                _("{now} of {goal}", now=level, goal=TOP_LEVEL),
                level / TOP_LEVEL,
                met=level == TOP_LEVEL,
                alarm=level < TOP_LEVEL and any(not city.active for city in player.cities),
            ),
            Goal(
                _("Renewables"),
                _("{now} of {goal}", now=player.renewables, goal=cities),
                player.renewables / cities,
                met=green,
                alarm=player.renewables > cities and not green,
            ),
        ]

    def standing(self, view: GridView, seat: int) -> PlayerBrief:
        player, (level, green) = view.players[seat], self.goals(view, seat)
        text = _("Level {level}", level=player.top_level) if player.cities else _("No city")
        text = _("Blackout") if level.alarm else text
        reached = max(player.top_level, 0)
        if level.met:
            beyond = 0 if green.alarm else min(green.share, 1)
        else:  # power alone never makes up a whole level
            beyond = min(0.9, player.power / CITY_NEEDS[reached + 1])
        longer = _("Level {level}, power {power}", level=reached, power=player.power)
        share, has_longer = (reached + beyond) / (TOP_LEVEL + 1), player.cities and not level.alarm
        return PlayerBrief(text, share, f"player:{seat}", longer if has_longer else "")

    def menus(self, scene: Scene[GridView]) -> dict[Spot, Menu]:
        return menus.menus(scene)

    def choice(self, view: GridView, move: Move) -> Choice:
        return menus.choice(view, move)

    def spot_of(self, view: GridView, move: Move) -> Spot:
        return field_of(move)

    def spots_in(self, log_entry: LogEntry) -> Sequence[Spot]:
        return [log_entry.what] if isinstance(log_entry.what, str) else []

    def source_picture(self, view: GridView, source: str) -> Markup:
        return menus.picture_of(menus.RENEWABLE if source == "renewable" else menus.PLANT)

    def name_of(self, scene: Scene[GridView]) -> str:
        return _("field {field}", field=scene.picked)

    def guide(self, view: GridView, moves_made: int) -> GuideStep:
        if view.round == 0:
            return GuideStep(
                1, 3, _("Pick a glowing grey field for your first city. It earns money every turn.")
            )
        if any(isinstance(move, BuildPlant) for move in view.legal_moves):
            if moves_made:
                return GuideStep(2, 3, _("You can build more. Pick another glowing field."))
            return GuideStep(2, 3, _("A city needs power to grow. Pick a glowing field, and build a plant."))
        needs = CITY_NEEDS[min(view.me.top_level + 1, TOP_LEVEL)]
        text = _("At {power} power your city can grow, and earn more. Now press End turn.", power=needs)
        return GuideStep(3, 3, text, points=False)

    def rules_card(self, view: GridView) -> Markup:
        return render(
            "games/grid/rules.html", house=view.house, values=values, chips=CHIP_VALUES, prices=price_list()
        )
