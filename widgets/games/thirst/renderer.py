"""Thirst for Power, drawn: live, as a still picture, or in words."""

from collections.abc import Callable, Iterator

from markupsafe import Markup

from nexus.language import _, listing, ngettext, sentences
from nexus_widgets.games.presenter import Renderer
from nexus_widgets.games.thirst.board import RegionSummary, ThirstBoard
from nexus_widgets.games.thirst.style import style_sheet
from nexus_widgets.html import render
from nexus_widgets.panel import Panel


class CardTable(Panel):
    _css = style_sheet()


def _in_words(region: RegionSummary) -> Iterator[str]:
    """With the ids that typed moves need."""
    yield sentences(
        _(
            "{name} ({id}) governs {region}.",
            name=region.player,
            id=f"p{region.seat + 1}",
            region=region.name,
        ),
        ngettext(
            "{water} water and {n} card.", "{water} water and {n} cards.", region.cards, water=region.water
        ),
        *(_("{goal}: {progress}.", goal=goal.label, progress=goal.text) for goal in region.goals),
    )
    for source in region.sources:
        yield _(
            "{source} ({id}) has {water} water and makes {energy} energy. Its levels need {needs}.",
            source=source.face.name,
            id=source.spot,
            water=source.water,
            energy=source.makes.energy,
            needs=listing(str(level.water) for level in source.face.levels),
        )
    for card in region.active:
        yield _("{card}: {effect}", card=card.name, effect=sentences(*card.lines))


class ThirstRenderer(Renderer[ThirstBoard]):
    style = str(CardTable._css)

    def __init__(self, act: Callable[[str, str], None]) -> None:
        self.widget = self._panel = CardTable(act, classes="nx-thirst")

    def show(self, board: ThirstBoard) -> None:
        self._panel.show(self.picture(board))

    @staticmethod
    def picture(board: ThirstBoard) -> Markup:
        return render("games/thirst/board.html", board=board)

    @staticmethod
    def in_words(board: ThirstBoard) -> list[str]:
        cards = [
            _("{card} ({id})", card=card.name, id=card.id)
            for card, copies in board.hand
            for _copy in range(copies)
        ]
        hand = [_("{name} holds {cards}.", name=board.mine.player, cards=listing(cards))] if cards else []
        return [*hand, *(line for region in (board.mine, *board.rivals) for line in _in_words(region))]
