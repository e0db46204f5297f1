from dataclasses import replace
from pathlib import Path

import pytest

import nexus
from nexus.engine.chance import Chance
from nexus.errors import UserError
from nexus.games.thirst.bots import BOTS
from nexus.games.thirst.moves import BUY, CREDIT, Build, Discard
from nexus.games.thirst.totals import totals
from nexus.language import speaking
from nexus.play.game_log import GameLog
from nexus.play.session import Session
from nexus_widgets.games.presenter import Scene
from nexus_widgets.games.thirst.board import excess
from nexus_widgets.games.thirst.presenter import ThirstPresenter
from nexus_widgets.games.thirst.renderer import ThirstRenderer
from nexus_widgets.panel import StaleControl
from tests.language.pseudo import PSEUDO, bare_in_html, bare_words

PRESENTER = ThirstPresenter()
FULLEST = Path(__file__).with_name("fullest.toml")


@pytest.fixture
def game():
    return nexus.load(FULLEST)


def scene_of(game, seat=0, **more):
    log = GameLog()
    log.follow(game)
    return Scene(game.view(seat), news=log.news(seat), landmark=log.landmark, **more)


def everything(scene):
    """All that a page holds of this scene."""
    board = PRESENTER.board(scene)
    menus = PRESENTER.menus(scene)
    return f"{ThirstRenderer.picture(board)} {ThirstRenderer.in_words(board)} {menus}"


def test_a_source_shows_the_energy_that_a_dry_spell_takes(game):
    board = PRESENTER.board(scene_of(game))
    sources = {source.face.id: source for source in board.mine.sources}
    assert board.weather == "dry"
    assert (sources["hydro"].level, sources["hydro"].makes.energy, sources["hydro"].cut) == (2, 10, 10)
    assert (sources["nuclear"].level, sources["nuclear"].cut, sources["cng"].cut) == (0, 0, 0)
    assert [PRESENTER.board(scene_of(game, seat)).weather for seat in (1, 2)] == ["stormy", "fair"]


def test_a_covered_hand_leaves_no_trace(game):
    game.play("offer p2 desalination for wind")
    for seat, other_hand in ((0, ("wind",) * 10), (1, ("carbon-tax", "transit"))):
        scene = scene_of(game, seat, hand_hidden=True, suggested="hand:desalination")
        other = replace(scene, view=replace(scene.view, hand=other_hand, legal_moves=()))
        assert everything(scene) == everything(other)
        assert "desalination" not in everything(scene).lower()
    assert "technology-desalination" in PRESENTER.menus(scene_of(game, 1))["awaited"].picture


@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_only_the_proposer_is_told_the_answer(game, answer):
    game.play("offer p2 desalination for wind")
    game.play(answer)
    assert "Maximiliane" in PRESENTER.board(scene_of(game)).notice
    assert [PRESENTER.board(scene_of(game, seat)).notice for seat in (1, 2)] == ["", ""]


def test_a_policy_says_what_it_does_to_each_rival_and_is_shown_to_its_victim(game):
    on_second, on_third = PRESENTER.menus(scene_of(game))["hand:safety-review"].choices[:2]
    state = game.node.state
    before = totals(state.deck, state.players[1]).general
    game.play(on_second.moves[0])
    assert before - totals(state.deck, game.node.state.players[1]).general == 15
    assert "−15" in on_second.note
    assert "−" not in on_third.note
    assert "policy-safety-review" in PRESENTER.menus(scene_of(game, 1))["climate"].picture
    assert "climate" not in PRESENTER.menus(scene_of(game, 2))


def test_several_cards_and_credits_are_bought_at_once(game):
    menus = PRESENTER.menus(scene_of(game))
    assert [choice.moves for choice in menus["deck"].choices] == [(BUY,), (BUY,) * 2, (BUY,) * 3]
    assert PRESENTER.goals(game.view(0), 0)[-1].alarm
    for move in menus["credit"].choices[-1].moves:
        assert move == CREDIT
        game.play(move)
    assert PRESENTER.goals(game.view(0), 0)[-1].share == 1
    assert not PRESENTER.goals(game.view(0), 0)[-1].alarm


def test_one_form_discards_all_that_must_go(game):
    view = game.view(0)
    pouring = PRESENTER.menus(scene_of(game))["water"].choices[-1]
    assert pouring.moves == (Discard("water"),) * 7
    fields = {"form": "discard", "give": "7"} | {f"give-{at}": id for at, id in enumerate(view.hand[:5])}
    for move in PRESENTER.compose(view, fields):
        game.play(move)
    assert game.why_not("end") is None
    with pytest.raises(UserError):
        PRESENTER.compose(view, {"form": "discard", "give": "0"})
    for odd in ({"form": "discard", "give": "99999999"}, {"form": "trade", "give": "x"}, {}):
        with pytest.raises(StaleControl):
            PRESENTER.compose(view, odd)


def test_meeting_the_goals_is_said(game):
    general, transport, impact = PRESENTER.goals(game.view(2), 2)
    assert (general.met, transport.met, impact.alarm) == (True, True, False)
    assert PRESENTER.standing(game.view(0), 2).share == 1
    assert ThirstRenderer.picture(PRESENTER.board(scene_of(game, 2))).count("tp-met") == 2


def test_every_word_is_in_a_message(game):
    game.play("offer p2 desalination for wind")
    deck = game.view(0).deck
    printed = (*deck.cards.values(), *deck.regions.values())
    own = sorted({*game.players, *(card.name for card in printed)}, key=len, reverse=True)
    with speaking(PSEUDO):
        for seat in (0, 1):
            scene = scene_of(game, seat)
            assert bare_in_html(ThirstRenderer.picture(PRESENTER.board(scene)), own) == []
            assert bare_in_html(PRESENTER.rules_card(scene.view), own) == []
            for menu in PRESENTER.menus(scene).values():
                texts = [menu.title, menu.text, *(choice.label for choice in menu.choices)]
                assert bare_words(" ".join(texts), own) == []
                assert bare_in_html(f"{menu.picture or ''} {menu.form or ''}", own) == []


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classroom", "lesson"])
def test_every_move_that_a_bot_makes_has_a_spot_with_a_menu(preset):
    game, chance = nexus.new_game("thirst", players=3, seed=5, preset=preset), Chance(1)
    while not game.is_over:
        scene = scene_of(game, game.to_move)
        move = BOTS["planner"](scene.view, chance).move
        spot = PRESENTER.spot_of(scene.view, move)
        assert PRESENTER.prompt(scene.view)
        assert PRESENTER.choice(scene.view, move).label
        assert spot or str(move) == "end"
        if spot:
            assert spot in PRESENTER.menus(scene)
            assert f'value="{spot}"' in ThirstRenderer.picture(PRESENTER.board(scene))
        game.play(move)


def test_a_source_glows_only_if_the_water_reaches_a_level():
    game = nexus.new_game("thirst", 2, seed=1, preset="lesson", quick_start=True)
    seen = set()
    session = Session(game, dict.fromkeys(range(2), "planner"))
    while session.step() and not game.is_over:
        view = game.view()
        if view.awaited or not view.round or excess(view):
            continue
        glowing = PRESENTER.board(Scene(view)).possible
        for card in (view.deck.sources[id] for id in view.hand if id in view.deck.sources):
            if any(isinstance(move, Build) and move.card == card.id for move in view.legal_moves):
                seen.add(enough := view.me.water >= view.me.terms.levels(card)[0].water)
                assert (f"hand:{card.id}" in glowing) == enough
    assert seen == {True, False}


def position(tmp_path, player):
    """The first of two players' scene."""
    lines = ['game = "thirst"', "round = 3", "paid = true"]
    lines += ["[[player]]", 'name = "Ada"', 'region = "plains"', player]
    lines += ["[[player]]", 'name = "Ben"', 'region = "midwest"']
    (tmp_path / "position.toml").write_text("\n".join(lines))
    return scene_of(nexus.load(tmp_path / "position.toml"))


def test_where_something_must_go_a_card_short_of_water_glows_only_as_the_last_choice(tmp_path):
    def glowing(hand):
        scene = position(tmp_path, f"water = 2\nhand = {hand}")
        assert excess(scene.view)
        return {spot for spot in PRESENTER.board(scene).possible if spot.startswith("hand:")}

    thirsty = ["nuclear", "nuclear", "coal", "coal", "corn", "corn", "hydro", "hydro"]
    assert glowing([*thirsty, "wind"]) == {"hand:wind"}
    assert glowing(thirsty) == {f"hand:{card}" for card in thirsty}


def test_the_energy_that_ones_own_technology_takes_is_no_harm(tmp_path):
    scene = position(tmp_path, 'active = [{ card = "desalination" }]')
    assert PRESENTER.board(scene).mine.extras[0] == ("To run Desalination", -20, False)


@pytest.mark.parametrize(("water", "spare"), [(4, None), (5, "Level 1 uses 4 water and leaves 1 over.")])
def test_a_source_says_how_much_of_its_water_is_spare(tmp_path, water, spare):
    scene = position(tmp_path, f'sources = [{{ card = "coal", water = {water} }}]')
    text = str(PRESENTER.menus(scene)["s1"].text)
    assert text.endswith(spare or "impact.")
