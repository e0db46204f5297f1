"""Thirst for Power for the screens."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from nexus.analysis.timeline import LogEntry
from nexus.engine.moves import END, Move
from nexus.engine.series import Reading
from nexus.errors import UserError
from nexus.game import Game
from nexus.games.thirst import values
from nexus.games.thirst.deck import Deck
from nexus.games.thirst.house_deck import deck_in_play
from nexus.games.thirst.moves import WATER, AddWater, Build, Discard, Retire
from nexus.games.thirst.state import Debt, House
from nexus.games.thirst.totals import meets_goal, score, totals
from nexus.games.thirst.view import ThirstView
from nexus.language import _, listing, ngettext, number, sentences
from nexus_widgets.games.presenter import (
    Choice,
    Gauge,
    Goal,
    GuideStep,
    Menu,
    PlayerBrief,
    Presenter,
    Scene,
    SeatRule,
    Spot,
)
from nexus_widgets.games.thirst import board, choices, menus
from nexus_widgets.games.thirst.board import ThirstBoard
from nexus_widgets.games.thirst.pictures import still_picture
from nexus_widgets.html import render
from nexus_widgets.panel import StaleControl, whole


class ThirstPresenter(Presenter[ThirstView, ThirstBoard]):
    has_hands = True

    def board(self, scene: Scene[ThirstView]) -> ThirstBoard:
        return board.board(scene)

    def prompt(self, view: ThirstView) -> str:
        if view.to_move != view.seat:
            return _("You may build, play a policy or trade.") if view.round and not view.awaited else ""
        if isinstance(view.awaited, Debt):
            return _("Pay {water} water from your sources.", water=view.awaited.water)
        if view.awaited:
            return _("Answer the offer.")
        if not view.round:
            return _("Trade if you like, then end your turn.")
        met = _("You have met your goals!") if meets_goal(view.deck, view.me) else ""
        return sentences(met, self._next_step(view, bool(met)))

    def _next_step(self, view: ThirstView, met: bool) -> str:
        if over := board.excess(view):
            if not met and any(isinstance(move, Build | AddWater) for move in view.legal_moves):
                if board.spare_water(view):
                    return _("Spend your water first: pick a glowing card.")
                return _("Pick a glowing card, and give it water.")
            return ngettext(
                "Use or discard {n} card to end your turn.",
                "Use or discard {n} cards to end your turn.",
                over,
            )
        if met:
            return _("End your turn.")
        if self.is_done(view):
            return _("Nothing is left to do. End your turn.")
        if board.possible(view):
            return _("Pick anything that glows, or end your turn.")
        if any(isinstance(move, Build | AddWater) for move in view.legal_moves):
            return _("Your water reaches no level yet. End your turn to get more.")
        return _("Buy a source, or end your turn.")

    def is_done(self, view: ThirstView) -> bool:
        return END in view.legal_moves and all(
            move == END or isinstance(move, Discard | Retire) for move in view.legal_moves
        )

    def gauges(self, view: ThirstView, reading: Reading) -> list[Gauge]:
        terms = view.me.terms
        now = totals(view.deck, view.me)
        general = max(0, terms.general_goal - now.general)
        transport = max(0, terms.transport_goal - now.transport)
        short = _("{short} to go", short=general + transport) if general or transport else _("goals met")
        shown = {key: number(reading[key] or 0) for key in ("money", "energy", "water", "impact")}
        shown |= {key: _("{water} water", water=shown[key]) for key in ("money", "water")}
        return [
            Gauge("money", _("To spend"), shown["money"], _("+{water} a turn", water=terms.allotment)),
            Gauge("energy", _("Energy"), shown["energy"], short),
            Gauge("water", _("In use"), shown["water"], _("on sources")),
            Gauge(
                "impact",
                _("Impact"),
                shown["impact"],
                _("limit {limit}", limit=terms.limit),
                board.room_for_impact(view) < 0,
            ),
        ]

    def change(self, measure: str, least: float, most: float) -> str:
        """Two of the gauges count water, so each says which."""
        amount = super().change(measure, least, most)
        if measure == "money":
            return _("{change} water", change=amount)
        return _("{change} in use", change=amount) if measure == "water" else amount

    def goals(self, view: ThirstView, seat: int) -> list[Goal]:
        return board.goals(view, seat)

    def standing(self, view: ThirstView, seat: int) -> PlayerBrief:
        general, transport, impact = board.goals(view, seat)
        player = view.players[seat]
        percent = int(50 * (general.share + transport.share))
        if meets_goal(view.deck, player):
            text, longer = _("✓ Goals"), _("✓ Goals met")
        elif impact.alarm:
            text, longer = _("! Impact"), _("! Over the limit")
        else:
            text, longer = _("{number}%", number=percent), _("{number}% of goals", number=percent)
        return PlayerBrief(text, max(0, float(score(view.deck, player))), f"region:{seat}", longer)

    def menus(self, scene: Scene[ThirstView]) -> dict[Spot, Menu]:
        return menus.menus(scene)

    def urgent_menus(self, scene: Scene[ThirstView]) -> dict[Spot, Menu]:
        return menus.news(scene)

    def choice(self, view: ThirstView, move: Move) -> Choice:
        return choices.choice(view, move)

    def spot_of(self, view: ThirstView, move: Move) -> Spot:
        return board.spot_of(move)

    def ending(self, game: Game, seat: int | None) -> Markup:
        return render("games/thirst/ending.html")

    def seat_rule(self, house: House, own: Deck | None) -> SeatRule:
        regions = {id: region.name for id, region in deck_in_play(house, own).regions.items()}
        return SeatRule("regions", {"": _("Any region"), **regions})

    def spots_in(self, log_entry: LogEntry) -> Sequence[Spot]:
        return board.spots_in(log_entry)

    def source_picture(self, view: ThirstView, source: str) -> Markup:
        return still_picture(view.deck.cards[source]) if source else Markup()

    def name_of(self, scene: Scene[ThirstView]) -> str:
        view = scene.view
        names: dict[Spot, str] = {
            "deck": _("the source deck"),
            "credit": _("impact credits"),
            "trade": _("trading"),
            "climate": _("the climate card"),
            WATER: _("{name}'s water", name=view.me.name),
        }
        for id in () if scene.hand_hidden else view.hand:
            names[f"hand:{id}"] = _(
                "{card} in {name}'s hand", card=view.deck.cards[id].name, name=view.me.name
            )
        for seat, player in enumerate(view.players):
            names[f"region:{seat}"] = _("{name}'s region", name=player.name)
            for source in player.sources:
                names[source.id] = _("{name}'s {source}", name=player.name, source=source.card.name)
            if player.active:
                names[f"active:{seat}"] = listing(lying.card.name for lying in player.active)
        return names.get(scene.picked, _("a card"))

    def guide(self, view: ThirstView, moves_made: int) -> GuideStep:
        if not view.round:
            text = _("To win, fill both energy bars. Press End turn to begin.")
            return GuideStep(1, 3, text, points=False)
        if END in view.legal_moves and (moves_made or not board.possible(view)):
            text = _("Play on, or press End turn for more water.")
            return GuideStep(3, 3, text, points=False)
        return GuideStep(2, 3, _("Water makes energy. Pick a glowing card."), points=False)

    def rules_card(self, view: ThirstView) -> Markup:
        return render("games/thirst/rules.html", view=view, values=values, hand_limit=menus.hand_limit(view))

    def compose(self, view: ThirstView, fields: Mapping[str, str]) -> Sequence[str]:
        def cards(side: str) -> list[str]:
            return [card for key, card in fields.items() if key.startswith(f"{side}-") and card]

        def goods(side: str) -> str:
            return f"{' '.join(cards(side))} {whole(fields.get(side, '0'))} water"

        match fields.get("form"):
            case "trade":
                return [f"offer {fields.get('to')} {goods('give')} for {goods('ask')}"]
            case "swap":
                return [f"swap {fields.get('mine')} {fields.get('theirs')}"]
            case "discard" if 0 <= (water := whole(fields.get("give", "0"))) <= view.me.water:
                if thrown := [*cards("give"), *[WATER] * water]:
                    return [f"discard {card}" for card in thrown]
                raise UserError(_("Pick what to discard first."))
        raise StaleControl
