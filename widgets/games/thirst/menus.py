"""What opens beside each spot: the card, large, with what it does and what can be done with it."""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial

from markupsafe import Markup

from nexus.games.thirst.card_words import effect_text
from nexus.games.thirst.deck import Policy, SourceCard
from nexus.games.thirst.moves import (
    ACCEPT,
    DECLINE,
    WATER,
    AddWater,
    Build,
    Discard,
    Goods,
    Offer,
    Pay,
    Play,
    Retire,
)
from nexus.games.thirst.state import Debt, Player, Proposal, without
from nexus.games.thirst.values import HAND_LIMIT, SOURCE_PRICE
from nexus.games.thirst.view import ThirstView
from nexus.games.thirst.words import goods_text
from nexus.language import _, ngettext, sentences
from nexus.language.catalogues import LANGUAGE, Language
from nexus_widgets.games.presenter import Menu, Scene, Spot
from nexus_widgets.games.thirst import board, choices
from nexus_widgets.games.thirst.board import BuiltSource, RegionSummary, face
from nexus_widgets.games.thirst.choices import MOST_AT_ONCE, choice
from nexus_widgets.html import macros

_parts = partial(macros, "games/thirst/parts.html")
_forms = partial(macros, "games/thirst/forms.html")


def _picture(macro: str, *values: Hashable) -> Markup:
    """A move leaves most cards and regions as they were, so their pictures are kept."""
    return _kept_picture(LANGUAGE.get(), macro, *values)


@lru_cache(maxsize=512)
def _kept_picture(language: Language, macro: str, *values: Hashable) -> Markup:
    return Markup(getattr(_parts(), macro)(*values))


def menus(scene: Scene[ThirstView]) -> dict[Spot, Menu]:
    view, found = scene.view, dict[Spot, Menu]()
    to_swap = (
        _forms().own_sources(view.me.sources) if view.me.sources and view.clock.seat == view.seat else None
    )
    for seat in range(len(view.players)):
        found |= _region(view, board.summary(scene, seat), to_swap)
    found[WATER] = _reservoir(view)
    found |= news(scene)
    if scene.hand_hidden:
        return found
    found |= {f"hand:{id}": _in_hand(view, id) for id in view.hand}
    piles = {"deck": _deck, "credit": _credit, "trade": _trade, "discard": _discard}
    return found | {spot: piles[spot](view) for spot in board.piles(scene)}


def news(scene: Scene[ThirstView]) -> dict[Spot, Menu]:
    """The card that has just fallen, and what this seat must answer."""
    view, found = scene.view, dict[Spot, Menu]()
    if strikes := board.strikes(scene):
        found["climate"] = _struck(scene, strikes)
    if (awaited := view.awaited) and awaited.seat == view.seat and not scene.hand_hidden:
        found["awaited"] = _penalty(view, awaited) if isinstance(awaited, Debt) else _offer(view, awaited)
    return found


def _region(view: ThirstView, summary: RegionSummary, to_swap: Markup | None) -> Iterator[tuple[Spot, Menu]]:
    seat, player = summary.seat, view.players[summary.seat]
    text = sentences(
        _("It gets {water} water each turn.", water=summary.allotment),
        *(effect_text(view.deck, effect) for effect in player.region.bonus),
    )
    title = _("{name}: {region}", name=player.name, region=summary.name)
    yield f"region:{seat}", Menu(title, text, picture=_picture("overview", summary), fact=player.region.fact)
    if summary.active or summary.credits:
        title = _("In effect for {name}", name=player.name)
        yield f"active:{seat}", Menu(title, picture=_picture("in_effect", summary))
    for source in summary.sources:
        yield source.spot, _own(view, source) if seat == view.seat else _rivals(player, source, to_swap)


def _makes(source: BuiltSource) -> str:
    if not source.level:
        short = source.face.levels[0].water - source.water
        return _("It stands still until it gets {short} more water.", short=short)
    used = source.face.levels[source.level - 1].water
    spare = source.water - used
    numbers = {"water": source.water, "energy": source.makes.energy, "impact": source.makes.impact}
    return sentences(
        _("With {water} water it makes {energy} general energy and {impact} impact.", **numbers)
        if source.face.kind == "general"
        else _("With {water} water it makes {energy} transport energy and {impact} impact.", **numbers),
        _(
            "Level {level} uses {used} water and leaves {spare} over.",
            level=source.level,
            used=used,
            spare=spare,
        )
        if spare
        else "",
        _("Cards in effect take {cut} of its energy.", cut=source.cut) if source.cut else "",
    )


def _own(view: ThirstView, source: BuiltSource) -> Menu:
    card = choices.find_source(view, source.spot).card
    buttons, more = choices.watering(view, card, source.water, partial(AddWater, source.spot))
    buttons.append(choice(view, Retire(source.spot)))
    return Menu(card.name, _makes(source), buttons, more, _picture("large", source.face, source.level))


def _rivals(owner: Player, source: BuiltSource, to_swap: Markup | None) -> Menu:
    return Menu(
        _("{name}: {source}", name=owner.name, source=source.face.name),
        _makes(source),
        picture=_picture("large", source.face, source.level),
        form=_forms().swap(to_swap, source.spot) if to_swap else None,
    )


def _in_hand(view: ThirstView, id: str) -> Menu:
    card, discard = view.deck.cards[id], choice(view, Discard(id))
    picture = _picture("large", face(view.deck, card, view.me.terms))
    if isinstance(card, SourceCard):
        buttons, more = choices.watering(view, card, 0, partial(Build, id))
        text = (
            _("Give it water, and it makes general energy for your town.")
            if card.makes == "general"
            else _("Give it water, and it makes transport energy for your roads.")
        )
        return Menu(card.name, text, [*buttons, discard], more, picture, fact=card.fact)
    rivals = [seat for seat in range(len(view.players)) if seat != view.seat]
    plays = [Play(id, seat) for seat in rivals] if isinstance(card, Policy) else [Play(id)]
    buttons = [choice(view, play) for play in plays]
    return Menu(card.name, choices=[*buttons, discard], picture=picture, fact=card.fact)


def _struck(scene: Scene[ThirstView], strikes: list[board.Strike]) -> Menu:
    view, (move, seat, last) = scene.view, strikes[-1]
    player = view.players[seat]
    cards = [strike.card.card for strike in strikes]
    lying = [active for active in reversed(player.active) if active.card in cards][: len(cards)]
    change = choices.difference(view.deck, player.with_active(without(player.active, *lying)), player)
    is_news = seat == view.seat and any(log_entry.move == move for log_entry in scene.news)
    return Menu(
        _("{card} for {name}", card=last.card.name, name=player.name),
        _("As things stand: {change}.", change=change) if change else "",
        picture=_parts().several([face(view.deck, strike.card, player.terms) for strike in strikes]),
        fact=last.card.fact,
        urgent=is_news and view.to_move == seat and not view.awaited and not scene.hand_hidden,
    )


def hand_limit(view: ThirstView) -> str:
    if view.house.reservoir:
        return _("You may keep {most} cards.", most=HAND_LIMIT)
    if view.house.fives_in_hand:
        return _("You may keep {most} cards, and five water count as one.", most=HAND_LIMIT)
    return _("You may keep {most} cards, and each water counts as one.", most=HAND_LIMIT)


def _reservoir(view: ThirstView) -> Menu:
    text = _("Water is your money. Pick a source to pour it into.")
    spare = min(board.spare_water(view), MOST_AT_ONCE)
    return Menu(
        _("Your reservoir: {water} water", water=view.me.water),
        text if view.house.reservoir else sentences(text, hand_limit(view)),
        [choices.pour_away(water) for water in sorted({1, spare} - {0}) if view.me.water],
    )


def _deck(view: ThirstView) -> Menu:
    most = max(1, min(3, view.me.water // SOURCE_PRICE, view.sources_left))
    text = sentences(
        _("You get the top card, unseen, for {price} water.", price=SOURCE_PRICE),
        ngettext("{n} card is left.", "{n} cards are left.", view.sources_left),
    )
    return Menu(_("Buy a source"), text, [choices.buy(cards) for cards in range(1, most + 1)])


def _credit(view: ThirstView) -> Menu:
    credit = view.deck.credit
    assert credit is not None
    most = max(1, min(view.me.water // credit.water, MOST_AT_ONCE))
    needed = -(board.room_for_impact(view) // credit.impact)
    amounts = sorted({1, max(1, min(needed, most))})
    return Menu(
        _("Impact credits"),
        _("Each costs {water} water and cancels {impact} impact for good.", **credit.model_dump()),
        [choices.buy_credits(amount) for amount in amounts],
        [choices.buy_credits(amount) for amount in range(2, most + 1) if amount not in amounts],
    )


def _trade(view: ThirstView) -> Menu:
    fact = _("To swap a source that is built, open its owner's region and pick it there.")
    return Menu(_("Offer a trade"), form=_forms().trade(view, MOST_AT_ONCE), fact=fact)


def _discard(view: ThirstView) -> Menu:
    over = board.excess(view)
    must_go = ngettext("{n} card must go.", "{n} cards must go.", over) if over else ""
    form = _forms().discard(view, board.spare_water(view), MOST_AT_ONCE)
    return Menu(_("Discard"), sentences(hand_limit(view), must_go), form=form)


def _penalty(view: ThirstView, debt: Debt) -> Menu:
    whole = [Pay(source.id, min(debt.water, source.water)) for source in view.me.sources if source.water]
    return Menu(
        board.awaited(view),
        _("Your reservoir is empty, so it comes from your sources."),
        [choice(view, move) for move in whole],
        [choice(view, move) for move in view.legal_moves[:MOST_AT_ONCE] if move not in whole],
        _picture("large", face(view.deck, debt.card, view.me.terms)),
        urgent=True,
    )


def _offer(view: ThirstView, proposal: Proposal) -> Menu:
    offer, deck, terms = proposal.offer, view.deck, view.me.terms
    if isinstance(offer, Offer):
        sides = [offer.give, offer.ask]
    else:
        sources = (choices.find_source(view, id) for id in (offer.mine, offer.theirs))
        sides = [Goods((source.card.id,), source.water) for source in sources]
    shown = [
        (goods_text(deck, side), [face(deck, deck.cards[id], terms) for id in dict.fromkeys(side.cards)])
        for side in sides
    ]
    return Menu(
        board.awaited(view),
        "" if isinstance(offer, Offer) else _("Both sources are built, and keep their water."),
        [choice(view, ACCEPT), choice(view, DECLINE)],
        picture=_parts().offer(*shown),
        urgent=True,
    )
