"""A game's presenter and renderer, joined for those who only want a scene drawn."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from nexus.language.catalogues import LANGUAGE
from nexus_widgets.games.presenter import Presenter, Renderer, Scene


class LiveDisplay:
    def __init__(self, presenter: Presenter[Any, Any], renderer: Renderer[Any]) -> None:
        self.presenter, self._renderer, self.widget = presenter, renderer, renderer.widget
        self._shown: object = None

    def show(self, scene: Scene[Any]) -> None:
        board = self.presenter.board(scene)
        if (wanted := (board, LANGUAGE.get())) != self._shown:
            self._renderer.show(board)
            self._shown = wanted


class Display(NamedTuple):
    presenter: Presenter[Any, Any]
    renderer: type[Renderer[Any]]

    @property
    def style(self) -> str:
        return self.renderer.style

    def live(self, act: Callable[[str, str], None]) -> LiveDisplay:
        """A click on a spot that opens no menu calls `act("pick", spot)`."""
        return LiveDisplay(self.presenter, self.renderer(act))

    def picture(self, scene: Scene[Any]) -> Markup:
        return self.renderer.picture(self.presenter.board(scene))

    def in_words(self, scene: Scene[Any]) -> list[str]:
        return self.renderer.in_words(self.presenter.board(replace(scene, with_rivals=True)))

    def name_of(self, scene: Scene[Any]) -> str:
        return self.presenter.name_of(scene)
