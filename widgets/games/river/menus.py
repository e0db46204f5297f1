"""What opens when a part of River's board is picked."""

from nexus.engine.moves import Move
from nexus.engine.names import distinct
from nexus.games.river import climate
from nexus.games.river.moves import BUILD, GROW, RETIRE, VOTE, Build, Grow, Retire, Vote
from nexus.games.river.state import Plan
from nexus.games.river.values import (
    CARBON_A_STEP,
    CARBON_PRICES,
    CARBON_SHARE,
    DECK,
    GROWTH_PRICE,
    KINDS,
    LEVEL_PAYS,
    LEVEL_POWER,
    LEVEL_WATER,
    LIMIT_STEP,
    WEATHER,
)
from nexus.games.river.view import Outlook, RiverView
from nexus.games.river.words import KIND_NAMES, PRICE_NAMES, WEATHER_NAMES, counted
from nexus.language import _, listing, ngettext, number, sentences, signed
from nexus_widgets.games.presenter import Choice, Menu, Scene, Spot
from nexus_widgets.games.river.board import GROWTH, RIVER, SUMMIT, THERMOMETER, about_town, own_plan, spot_of
from nexus_widgets.games.river.pictures import building_picture


def about_kind(kind: str) -> str:
    facts = KINDS[kind]._asdict()
    match kind:
        case "coal" | "gas":
            return _(
                "It gives {power} power. Each round it needs {water} water and €{fuel} of fuel, and "
                "gives off {carbon} carbon.",
                **facts,
            )
        case "nuclear":
            return _(
                "It gives {power} power with no carbon. Each round it needs {water} water and €{fuel} "
                "of fuel.",
                **facts,
            )
        case "wind":
            return _(
                "It gives {power} power with no water or carbon, but only {less} in a calm or a drought.",
                less=WEATHER["calm"].wind,
                **facts,
            )
        case "solar":
            return _(
                "It gives {power} power with no water or carbon, but only {less} in rain.",
                less=WEATHER["rain"].solar,
                **facts,
            )
        case "dam":
            return _(
                "It gives {power} power with no carbon, but only {dry} when it is dry and {drought} "
                "in a drought.",
                dry=WEATHER["dry"].dam,
                drought=WEATHER["drought"].dam,
                **facts,
            )
    return _(
        "When water is short, it uses {power} power to recycle up to {water} of your houses' water.",
        power=-facts["power"],
        water=-facts["water"],
    )


def _houses_gained(view: RiverView, plan: Plan) -> str:
    gains = [
        _("{weather} {change}", weather=WEATHER_NAMES[now.weather], change=signed(then.run.lit - now.run.lit))
        for now, then in zip(view.outlook(), view.outlook(plan), strict=True)
        if now.cards and then.run.lit != now.run.lit
    ]
    if gains:
        return _("Houses lit: {changes}.", changes=listing(gains, ""))
    if plan.grow and not view.plan.grow:
        if max(view.outlook(plan), key=lambda card: card.cards).shortage.dark_for_water:
            return _("The river would give too little water to light the new house.")
        return _("The new house needs more power, so build a plant too.")
    return _("By itself, this lights no more houses this round.")


def choice(view: RiverView, move: Move) -> Choice:
    plan = view.plan
    match move:
        case Build(kind):
            label = _("Build · €{price}", price=KINDS[kind].price)
            return Choice(
                (move,),
                label,
                _houses_gained(view, plan._replace(build=(*plan.build, kind))),
                building_picture(kind),
            )
        case Grow():
            label = _("Add a house · €{price}", price=GROWTH_PRICE)
            return Choice(
                (move,), label, _houses_gained(view, plan._replace(grow=True)), building_picture(GROWTH)
            )
        case Retire(kind):
            return Choice((move,), _("Retire {thing}", thing=counted([kind])), minor=True)
        case Vote(price):
            cost = CARBON_PRICES[price]
            note = (
                _("A coal plant pays €{cost} a round.", cost=cost * KINDS["coal"].carbon)
                if cost
                else _("Smoke is free.")
            )
            return Choice((move,), PRICE_NAMES[price], note)
    return Choice((move,), _("Ready"))


def about_card(card: Outlook, is_own: bool = True) -> str:
    lost, facts = card.shortage, {"lit": card.run.lit, "water": WEATHER[card.weather].water}
    if not is_own:
        return ngettext(
            "{lit} of {n} house would be lit.", "{lit} of {n} houses would be lit.", card.level, **facts
        )
    return sentences(
        _("The river would give you {water} water.", **facts),
        ngettext(
            "{lit} of your {n} house would be lit.",
            "{lit} of your {n} houses would be lit.",
            card.level,
            **facts,
        ),
        _("Without cooling water, {plants} would stand still.", plants=counted(lost.still))
        if any(lost.still)
        else "",
        _("Your houses would be short of water.") if lost.dark_for_water and not any(lost.still) else "",
        _("Your plants could not give enough power, even with water.")
        if lost.dark > lost.dark_for_water
        else "",
    )


def card_title(card: Outlook) -> str:
    return _("{weather}: {cards} in {deck}", weather=WEATHER_NAMES[card.weather], cards=card.cards, deck=DECK)


def about_air(air: float) -> str:
    if climate.is_past_limit(air):
        return _(
            "The thermometer has passed its limit. Only towns with at most {share} carbon can win.",
            share=CARBON_SHARE,
        )
    return _(
        "The thermometer is at step {step}, and its limit is {limit}.",
        step=climate.step_of(air),
        limit=LIMIT_STEP,
    )


def _summit(view: RiverView, plan: Plan) -> Menu:
    text = sentences(
        _(
            "Should carbon have a price? The middle vote wins, and the money comes back to all in "
            "equal shares."
        ),
        _("Your vote: {vote}. Undo changes it.", vote=PRICE_NAMES[plan.vote]) if plan.vote else "",
    )
    choices = [] if plan.vote else [choice(view, move) for move in VOTE.values()]
    return Menu(_("The summit"), text, choices, fact=_("Nobody sees how you vote."))


def menus(scene: Scene[RiverView]) -> dict[Spot, Menu]:
    view, plan = scene.view, own_plan(scene)
    acts = not (scene.hand_hidden or view.clock.is_over)
    grows = _(
        "A house needs {power} power and {water} water. While it is lit, it earns €{money} and one "
        "point a round.",
        power=LEVEL_POWER,
        water=LEVEL_WATER,
        money=LEVEL_PAYS,
    )
    found = {GROWTH: Menu(_("Grow your town"), grows, [choice(view, GROW)] * acts)}
    for kind in KINDS:
        moves = [BUILD[kind], *[RETIRE[kind]] * (RETIRE[kind] in view.legal_moves)] * acts
        found[spot_of(BUILD[kind])] = Menu(
            KIND_NAMES[kind], about_kind(kind), [choice(view, move) for move in moves]
        )
    for card in view.outlook(plan):
        found[f"weather:{card.weather}"] = Menu(card_title(card), about_card(card))
    for seat, (name, town) in enumerate(
        zip(distinct([t.name for t in view.players]), view.players, strict=True)
    ):
        totals = _(
            "Points: {points}. Carbon: {carbon}. Money: €{money}.",
            points=town.points,
            carbon=town.carbon,
            money=number(town.money),
        )
        found[f"town:{seat}"] = Menu(name, sentences(about_town(town, name), totals))
    warming = _(
        "It takes a step for each {carbon} carbon a player. Each step swaps a rain card for a drought.",
        carbon=CARBON_A_STEP,
    )
    found[THERMOMETER] = Menu(
        _("The thermometer"),
        sentences(about_air(view.air), warming),
        fact=_("Its scale is ours, and no forecast."),
    )
    shared = _("Farms drink first, and the towns share the rest. Houses and cooling towers both need it.")
    found[RIVER] = Menu(_("The river"), shared)
    if view.is_summit:
        found[SUMMIT] = _summit(view, plan) if acts else Menu(_("The summit"))
    return found
