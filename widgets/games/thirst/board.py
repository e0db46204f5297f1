"""What a seat sees of Thirst for Power, as plain data: its region, its hand and its rivals.

Spots are `hand:coal`, a built source such as `s1`, `active:SEAT`, `region:SEAT`, and `water`, `deck`,
`credit`, `trade`, `discard`, `climate` and `awaited`.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from nexus.analysis.timeline import LogEntry
from nexus.engine.moves import Move
from nexus.games.thirst import legal
from nexus.games.thirst.card_words import card_lines
from nexus.games.thirst.deck import Card, Climate, Deck, Effect, SourceCard, Technology
from nexus.games.thirst.effects import Active, Level, Terms, terms_of
from nexus.games.thirst.house_deck import DRY_SPELLS
from nexus.games.thirst.moves import (
    WATER,
    Accept,
    AddWater,
    Build,
    Buy,
    BuyCredit,
    Decline,
    Discard,
    Offer,
    Pay,
    Play,
    Retire,
    Swap,
)
from nexus.games.thirst.state import Debt, Player, Source
from nexus.games.thirst.totals import totals
from nexus.games.thirst.values import HAND_LIMIT
from nexus.games.thirst.view import ThirstView
from nexus.language import _, listing, ngettext
from nexus_widgets.games.presenter import Goal, Scene, Spot
from nexus_widgets.games.thirst.pictures import KINDS, kind_of, picture_of


class CardFace(NamedTuple):
    id: str
    name: str
    kind: str
    kind_name: str
    picture: str
    levels: tuple[Level, ...] = ()  # a source's, as they are for its holder
    cost: int = 0  # a technology's
    lines: tuple[str, ...] = ()  # what an action card does


class BuiltSource(NamedTuple):
    spot: Spot
    face: CardFace
    water: int
    level: int
    makes: Level
    cut: int  # the energy that climate cards and policies take from it


class Extra(NamedTuple):
    """Energy that cards give to a whole goal, or take from it."""

    cause: str
    energy: int
    is_harm: bool  # done by a climate card or a rival, and not the price of one's own technology


class RegionSummary(NamedTuple):
    seat: int
    player: str
    name: str
    picture: str
    water: int
    allotment: int
    cards: int
    goals: tuple[Goal, ...]  # general, transport and impact
    sources: tuple[BuiltSource, ...]
    extras: tuple[Extra, ...]  # general and transport
    active: tuple[CardFace, ...]
    credits: int
    shown_hand: tuple[CardFace, ...]  # in a review that shows everything


class Strike(NamedTuple):
    """A climate card or a policy, as it fell on somebody."""

    move: int
    seat: int
    card: Active


@dataclass(frozen=True)
class ThirstBoard:
    mine: RegionSummary
    rivals: list[RegionSummary]
    with_rivals: bool
    weather: str  # fair, dry or stormy
    hand: list[tuple[CardFace, int]]  # with the number of copies
    covered: int  # cards that lie face down
    latest: tuple[int, CardFace, str] | None  # a strike's move, its card, and on whom it fell
    awaited: str  # what this seat must answer
    notice: str
    piles: list[Spot]
    possible: frozenset[Spot]
    picked: Spot
    suggested: Spot


def face(deck: Deck, card: Card | Active, terms: Terms) -> CardFace:
    printed = card.card if isinstance(card, Active) else card
    plain = CardFace(
        printed.id, printed.name, kind_of(printed), KINDS[kind_of(printed)].name, picture_of(printed)
    )
    if isinstance(printed, SourceCard):
        return plain._replace(levels=terms.levels(printed))
    lines = card_lines(deck, card if isinstance(card, Active) else deck.actions[card.id])
    return plain._replace(lines=tuple(lines), cost=printed.cost if isinstance(printed, Technology) else 0)


def built(deck: Deck, player: Player, source: Source) -> BuiltSource:
    terms, (spot, card, water) = player.terms, source
    own = [lying for lying in player.active if isinstance(lying.card, Technology)]
    unharmed = terms if len(own) == len(player.active) else terms_of(player.region, own)
    makes = terms.yields(card, water)
    cut = max(0, unharmed.yields(card, water).energy - makes.energy)
    return BuiltSource(spot, face(deck, card, terms), water, terms.level(card, water), makes, cut)


def goals(view: ThirstView, seat: int) -> list[Goal]:
    now, terms = totals(view.deck, view.players[seat]), view.players[seat].terms

    def energy(label: str, made: int, goal: int) -> Goal:
        text = _("{made} of {goal}", made=made, goal=goal)
        return Goal(label, text, min(1, made / goal) if goal else 1, met=made >= goal, measure="energy")

    used = _("{now}, limit {most}", now=now.impact, most=terms.limit)
    share, over = min(1, now.impact / max(terms.limit, 1)), now.impact > terms.limit
    return [
        energy(_("General"), now.general, terms.general_goal),
        energy(_("Transport"), now.transport, terms.transport_goal),
        Goal(_("Impact"), used, share, met=not over, alarm=over, measure="impact"),
    ]


def _extra(player: Player, makes: str) -> Extra:
    def gives(effects: Iterable[Effect]) -> bool:
        return any(each.kind == "energy" and each.makes == makes and not each.sources for each in effects)

    cards = [lying.card for lying in player.active if gives(lying.effects)]
    names = [player.region.name] * gives(player.region.bonus) + [card.name for card in cards]
    cause = listing(names) if 0 < len(names) <= 2 else ngettext("{n} card", "{n} cards", len(names))
    energy = player.terms.extra_general if makes == "general" else player.terms.extra_transport
    own = sum(isinstance(card, Technology) for card in cards)
    if energy < 0 and own == len(names):
        cause = _("To run {cards}", cards=cause)
    return Extra(cause, energy, is_harm=energy < 0 and own < len(cards))


def summary(scene: Scene[ThirstView], seat: int) -> RegionSummary:
    view = scene.view
    deck, player = view.deck, view.players[seat]
    shown = scene.revealed.hands[seat] if scene.revealed else ()
    return RegionSummary(
        seat,
        player.name,
        player.region.name,
        picture_of(player.region),
        player.water,
        player.terms.allotment,
        view.hand_sizes[seat],
        tuple(goals(view, seat)),
        tuple(built(deck, player, source) for source in player.sources),
        (_extra(player, "general"), _extra(player, "transport")),
        tuple(face(deck, lying, player.terms) for lying in player.active),
        player.credits,
        tuple(face(deck, deck.cards[id], player.terms) for id in shown),
    )


def excess(view: ThirstView) -> int:
    """How many cards must go before the turn can end."""
    held = legal.cards_held(view.house, view.hand_sizes[view.seat], view.me.water)
    return max(0, held - HAND_LIMIT) if view.round else 0


def spare_water(view: ThirstView) -> int:
    """The least water to pour away so that the turn can end, or all of it if cards must go too."""
    if view.house.reservoir or not excess(view):
        return 0
    cards, water = view.hand_sizes[view.seat], view.me.water
    fitting = (
        kept for kept in range(water, 0, -1) if legal.cards_held(view.house, cards, kept) <= HAND_LIMIT
    )
    return water - next(fitting, 0)


def room_for_impact(view: ThirstView) -> int:
    return view.me.terms.limit - totals(view.deck, view.me).impact


def spot_of(move: Move) -> Spot:
    match move:
        case Discard(card) if card == WATER:
            return WATER
        case Build(card) | Play(card) | Discard(card):
            return f"hand:{card}"
        case AddWater(source) | Retire(source) | Swap(theirs=source):
            return source
        case Accept() | Decline() | Pay():
            return "awaited"
    return {Buy: "deck", BuyCredit: "credit", Offer: "trade"}.get(type(move), "")


def spots_in(log_entry: LogEntry) -> list[Spot]:
    parts = log_entry.what if type(log_entry.what) is tuple else (log_entry.what,)
    sources = [part.id for part in parts if isinstance(part, Source)]
    match log_entry.kind:
        case "policy":
            return [f"active:{log_entry.what[1]}", f"region:{log_entry.what[1]}"]
        case "climate" | "technology" | "credit":
            return [f"active:{log_entry.seat}", f"region:{log_entry.seat}"]
    return [*sources, f"region:{log_entry.seat}"]


def _strike(log_entry: LogEntry) -> Strike:
    card, seat = log_entry.what if log_entry.kind == "policy" else (log_entry.what, log_entry.seat)
    return Strike(log_entry.move, seat, card)


def strikes(scene: Scene[ThirstView]) -> list[Strike]:
    """What has just fallen on this seat, or else the table's latest climate card."""
    recent = (_strike(log_entry) for log_entry in scene.news if log_entry.kind in ("climate", "policy"))
    mine = [strike for strike in recent if strike.seat == scene.view.seat]
    return mine or ([_strike(scene.landmark)] if scene.landmark else [])


def _weather(player: Player) -> str:
    cards = [lying.card for lying in player.active if isinstance(lying.card, Climate)]
    harms = [effect.kind for card in cards for effect in card.effects if effect.is_harmful]
    if "allotment" in harms or any(card.id in DRY_SPELLS for card in cards):
        return "dry"
    return "stormy" if harms else "fair"


def _notice(scene: Scene[ThirstView]) -> str:
    """The answer to this seat's offer."""
    view = scene.view
    for log_entry in reversed(scene.news):
        if log_entry.kind in ("trade", "swap", "decline"):
            proposer = log_entry.what[0] if log_entry.kind == "swap" else log_entry.what
            name = view.players[log_entry.seat].name
            if proposer == view.seat and log_entry.kind == "decline":
                return _("{name} said no to your offer.", name=name)
            if proposer == view.seat:
                return _("{name} took your offer.", name=name)
    return ""


def awaited(view: ThirstView) -> str:
    if not view.awaited or view.awaited.seat != view.seat:
        return ""
    if isinstance(view.awaited, Debt):
        return _(
            "{card} takes {water} more water", card=view.awaited.card.card.name, water=view.awaited.water
        )
    return _("{name} offers you a trade", name=view.players[view.awaited.proposer].name)


def _falls_short(view: ThirstView, move: Move) -> bool:
    """Whether it pours water that reaches no further level."""
    level = view.me.terms.level
    if isinstance(move, Build):
        return not level(view.deck.sources[move.card], move.water)
    if isinstance(move, AddWater) and (source := view.me.source(move.source)):
        return level(source.card, source.water + move.water) == level(source.card, source.water)
    return False


def possible(view: ThirstView) -> frozenset[Spot]:
    """What glows: all that has an effect now. If water reaches no level but must go, whatever takes it."""
    uses = [move for move in view.legal_moves if not isinstance(move, Discard | Retire | Buy | BuyCredit)]
    pourings = [move for move in uses if isinstance(move, Build | AddWater)]
    must_pour = excess(view) and all(_falls_short(view, move) for move in pourings)
    spots = {spot_of(move) for move in uses if must_pour or not _falls_short(view, move)}
    if Buy() in view.legal_moves and not any(id in view.deck.sources for id in view.hand):
        spots.add("deck")
    if BuyCredit() in view.legal_moves and room_for_impact(view) < 0:
        spots.add("credit")
    if excess(view) and view.to_move == view.seat and not pourings:
        spots.add("discard")
    return frozenset(spots - {""})


def piles(scene: Scene[ThirstView]) -> list[Spot]:
    view = scene.view
    there = {"deck": True, "credit": view.deck.credit, "trade": view.players[1:], "discard": True}
    acting = scene.can_act and not scene.hand_hidden
    return [spot for spot in there if there[spot] and (acting or spot in (scene.picked, scene.suggested))]


def board(scene: Scene[ThirstView]) -> ThirstBoard:
    view, hidden = scene.view, scene.hand_hidden
    deck, me = view.deck, view.me
    hand = Counter(() if hidden else view.hand)
    last = next(reversed(strikes(scene)), None)
    shown = range(len(view.players)) if scene.with_rivals else ()
    return ThirstBoard(
        mine=summary(scene, view.seat),
        rivals=[summary(scene, seat) for seat in shown if seat != view.seat],
        with_rivals=scene.with_rivals,
        weather=_weather(me),
        hand=[(face(deck, deck.cards[id], me.terms), copies) for id, copies in hand.items()],
        covered=view.hand_sizes[view.seat] - hand.total(),
        latest=(last.move, face(deck, last.card, me.terms), view.players[last.seat].name) if last else None,
        awaited=awaited(view),
        notice=_notice(scene),
        piles=piles(scene),
        possible=possible(view) if scene.can_act and not hidden else frozenset(),
        picked=scene.picked,
        suggested="" if hidden else scene.suggested,
    )
