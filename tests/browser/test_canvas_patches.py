"""A board is painted again only where it changed, so no shape may reach out of its patch."""

import pytest

import nexus
from nexus.games import GAMES
from nexus.play.session import Session
from nexus_widgets.games import DISPLAYS
from nexus_widgets.games.grid import landscape
from nexus_widgets.games.presenter import Scene
from nexus_widgets.games.river import valley
from nexus_widgets.shapes import to_svg

# The names of the pictures that have ink beyond their own boxes.
BEYOND = """(pictures) => pictures.flatMap(([name, svg, [left, top, right, bottom]]) => {
  document.body.innerHTML = svg;
  const { x, y, width, height } = document.querySelector("svg").getBBox();
  const out = Math.max(left - x, top - y, x + width - right, y + height - bottom);
  return out > 0.5 ? [`${name} by ${out.toFixed(1)}`] : [];
})"""


@pytest.mark.parametrize(("kind", "patches"), [("grid", landscape.patches), ("river", valley.patches)])
def test_every_shape_lies_within_its_patch(stage, kind, patches):
    found = {}
    for seats in GAMES[kind].seats:
        game = nexus.new_game(kind, seats, seed=seats)
        session = Session(game, dict.fromkeys(range(seats), "planner"))
        while session.step():
            board = DISPLAYS[kind].presenter.board(Scene(game.view(0)))
            found |= {patch: name for name, patch in patches(board).items()}
    pictures = [(name, to_svg(patch.shapes, 1, 1), list(patch[:4])) for patch, name in found.items()]
    assert len(pictures) > 100
    if kind == "river":
        pictures += [(f"{name} off the canvas", svg, [0, 0, *valley.CORE]) for name, svg, _box in pictures]
    assert sorted(set(stage.new_page().evaluate(BEYOND, pictures))) == []
