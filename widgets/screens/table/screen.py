"""One screen's window on a session: the board or card table, the charts, and the controls around them."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any

from ipywidgets import Box
from markupsafe import Markup

from nexus.engine.moves import End
from nexus.engine.names import distinct
from nexus.engine.record import Node, Record
from nexus.errors import report
from nexus.formats.saved_game import SUFFIX, write_game
from nexus.play import plans
from nexus.play.bot_turns import BotTurns
from nexus.play.game_log import GameLog
from nexus.play.session import Session
from nexus.runtime.disk import file_stem
from nexus_widgets.charts.debrief import GameDebrief
from nexus_widgets.charts.live import LiveCharts
from nexus_widgets.games import DISPLAYS
from nexus_widgets.games.display import LiveDisplay
from nexus_widgets.games.presenter import GuideStep, Scene
from nexus_widgets.html import render
from nexus_widgets.panel import Panel, close_all, send_now
from nexus_widgets.screens.table.controls import Action, Controls
from nexus_widgets.screens.table.drawer import Drawer, Host
from nexus_widgets.screens.table.guide import Guide
from nexus_widgets.screens.table.log import latest, log_lines, log_turns
from nexus_widgets.screens.table.menus import MenuPanel
from nexus_widgets.screens.table.standings import game_result, player_lines
from nexus_widgets.screens.table.status import TurnBar, status, turn_bar

LOG_ENTRIES = 30


class _LogPanel(Panel):
    add_ons = ("table/whole-lines.js",)


class Screen(Box):
    """`seats` are those played here, by default every person's. A `host` lets it change the table.

    With `later`, the moves of others are drawn whenever that function sees fit, and not on their thread.
    """

    def __init__(
        self,
        session: Session,
        bot_turns: BotTurns,
        seats: Collection[int] | None = None,
        *,
        host: Host | None = None,
        guided: bool = True,
        may_download: bool = True,
        later: Callable[[Callable[[], None]], None] = lambda job: job(),
    ) -> None:
        super().__init__()
        self.add_class("nx-screen").add_class("nx-whole")
        self._session, self._bot_turns, self._seats, self._host = session, bot_turns, seats, host
        self.may_download, self._later = may_download, later
        self.resumed = False  # say that this game was picked up again, until its next move
        self._status, self._bar, self._players = (
            Panel(self.act, self._receive_file, classes=f"nx-at-{name}")
            for name in ("status", "bar", "players")
        )
        self._log = _LogPanel(self.act, classes="nx-at-log")
        for panel in (self._status, self._bar, self._players, self._log):
            panel.timing = "after"
        self._menus, self._stage = MenuPanel(self.act), Box().add_class("nx-at-stage")
        self._charts = LiveCharts(lambda: plans.before_plans(session.game)).add_class("nx-at-charts")
        self._debrief = Box().add_class("nx-at-debrief")
        self._debriefed: Node | None = None
        side = Box([self._players, self._charts, self._log]).add_class("nx-at-side")
        self.children = [self._status, self._stage, self._menus, self._bar, side, self._debrief]
        self._game_log, self._guide = GameLog(), Guide(session, guided)
        self._record: Record | None = None
        self._shown = False, ""  # whether the bots were held, and what was wrong with saving
        self._display: LiveDisplay | None = None
        self._charts_open = self._result_seen = self._acting = self._closed = False
        session.changed.subscribe(self._changed)
        self.refresh()

    def act(self, action: str, value: str = "") -> None:
        """Do what a control asks. A refusal or an error shows on the page, and the game goes on."""
        with self._session.lock:
            controls, version = self._controls, self._session.version
            controls.message, self._acting = "", True
            try:
                if handler := self._actions().get(action):
                    handler(value)
                self._bot_turns.wake()
            except Exception as error:
                controls.message = report(error)
            finally:
                self._acting = False
            self.resumed &= self._session.version == version and action != "dismiss"
            if action in ("hint", "charts"):  # each needs the room that the others take
                self._drawer.tab = ""
            self._charts_open &= action not in ("hint", "drawer")
            self.refresh()

    def complain(self, error: Exception) -> None:
        with self._session.lock:
            self._controls.message = report(error)
            self.refresh()

    def _actions(self) -> dict[str, Action]:
        actions = self._drawer.actions() | {
            "charts": lambda shown: setattr(self, "_charts_open", bool(shown)),
            "result": lambda shown: setattr(self, "_result_seen", not shown),
        }
        if self._seats is None or self._seats:  # an onlooker has no more
            actions |= self._controls.actions()
            actions["skip-guide"] = lambda value: self._guide.skip(self._controls.seating.viewer)
        if self.may_download:
            actions["download"] = lambda value: self._download()
        return actions

    def _download(self) -> None:
        game = self._session.game
        names = " ".join(game.players[seat] for seat in self._session.people)
        name = file_stem(f"{game.record.rules.name} {names}") + SUFFIX
        self._status.download(name, write_game(game.record, game.node).encode())

    def _receive_file(self, action: str, name: str, content: bytes) -> None:
        try:
            if self._host:
                self._host.open_file(name, content)
        except Exception as error:
            self.complain(error)

    def _changed(self) -> None:
        node = self._session.game.node
        bot_goes_on = node.seat == self._session.next_bot() and not isinstance(node.move, End)
        is_news = (self._bot_turns.held, self._trouble()) != self._shown
        same_game = self._record is self._session.game.record
        if not self._acting and (is_news or not (bot_goes_on and same_game)):
            self._later(self.refresh)

    def _trouble(self) -> str:
        return self._session.autosave.warning if self._session.autosave else ""

    def refresh(self) -> None:
        with self._session.lock:
            if self._closed:
                return
            try:
                self._status.error = ""
                self._draw()
            except Exception as error:
                self._status.error = report(error)

    def _lay_table(self) -> LiveDisplay:
        """The display for the session's game, with fresh controls if that game is a new one."""
        record = self._session.game.record
        kind = DISPLAYS[record.rules.name]
        if self._display is None or self._display.presenter is not kind.presenter:
            if self._display:
                close_all(self._display.widget)
            self._display = kind.live(self.act)
            self._stage.children = [self._display.widget]
        if record is not self._record:
            self._record, self._charts_open = record, False
            self._controls = Controls(self._session, self._bot_turns, kind.presenter, self._seats)
            self._drawer = Drawer(self._controls, self._host)
        return self._display

    def _scene(self) -> tuple[Scene[Any], GuideStep | None]:
        controls, seating = self._controls, self._controls.seating
        view = replace(controls.view(), legal_moves=()) if seating.hand_hidden else controls.view()
        step = self._guide.step(controls.presenter, view) if seating.playing else None
        advice = self._session.hint(view.seat) if step and step.points and not controls.hint else None
        move = self._session.game.record.rules.parse(str(advice.move), ()) if advice else None
        move = controls.hint.move if controls.hint else move
        scene = Scene(
            view,
            suggested=controls.presenter.spot_of(view, move) if move else "",
            news=self._game_log.news(view.seat),
            landmark=self._game_log.landmark,
            can_act=seating.playing,
            hand_hidden=seating.hand_hidden,
            with_rivals=False,
        )
        return scene, step

    def _draw(self) -> None:
        self._shown = self._bot_turns.held, self._trouble()
        display, game = self._lay_table(), self._session.game
        self._controls.follow()
        self._game_log.follow(game)
        self._result_seen &= game.is_over
        scene, step = self._scene()
        debrief = game.is_over and not self._result_seen
        bar = turn_bar(self._controls, scene)
        gauges = bar.gauges if bar else []
        # The board goes first, then what is around it. Menus and charts take longest, and come last.
        self._menus.hand_over(self._controls, scene, gauges)
        display.show(scene)
        send_now()
        for panel, html in self._pages(scene, step, bar, debrief).items():
            panel.show(html)
        for name, on in (("nx-charts-open", self._charts_open and not debrief), ("nx-debriefing", debrief)):
            (self.add_class if on else self.remove_class)(name)
        send_now()
        self._menus.follow(self._controls, scene, gauges)
        viewer = scene.view.seat if self._controls.seating.here else None
        self._charts.follow(viewer, self._charts_open)
        self._keep_debrief(viewer)

    def _keep_debrief(self, viewer: int | None) -> None:
        game = self._session.game
        if self._debriefed is not (end := game.node if game.is_over else None):
            for old in self._debrief.children:
                close_all(old)
            pictures = partial(self._controls.presenter.source_picture, self._controls.view())
            self._debriefed = end
            self._debrief.children = [GameDebrief(game, viewer, pictures)] if end else []

    def _pages(
        self, scene: Scene[Any], step: GuideStep | None, bar: TurnBar | None, debrief: bool
    ) -> dict[Panel, Markup]:
        controls, game, view = self._controls, self._session.game, scene.view
        presenter = controls.presenter
        lines = log_lines(self._game_log, presenter, LOG_ENTRIES, {})
        turn, players = controls.turn if controls.seating.here else "", player_lines(controls, view)
        top = render(
            "screens/table/status.html",
            status=status(controls, view, step),
            guiding=step is not None,
            goals=presenter.goals(view, view.seat) if bar else [],
            version=self._session.version_for(view.seat),
            trouble=self._trouble(),
            resumed=self.resumed,
            covered=controls.seating.covered,
            viewer=view.seat,
            names=distinct(game.players),
            players=players,
            result=game_result(controls) if debrief else None,
            may_download=self.may_download,
            may_manage=self._host is not None,
        )
        bottom = render(
            "screens/table/bar.html",
            bar=bar,
            asked=controls.second_thought,
            message=controls.message,
            latest=latest(lines, view.seat),
            is_over=game.is_over,
            charts_open=self._charts_open,
            drawer=self._drawer.page(DISPLAYS[view.game], scene, self._game_log, self.may_download),
        )
        return {
            self._status: top,
            self._bar: bottom,
            self._players: render("screens/table/players.html", players=players),
            self._log: render("screens/table/log.html", turns=log_turns(lines), turn=turn),
        }

    def close(self) -> None:
        if not getattr(self, "_closed", True):
            self._closed = True
            self._session.changed.unsubscribe(self._changed)
            for child in self.children:
                close_all(child)
        super().close()
