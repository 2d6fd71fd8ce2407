"""The expedition's main screen: the chart, with the party's page beside it."""

from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import pygame

from skirmish.draw.colours import BLOOD, GOLD, INK, IVORY, MOSS
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.computer.autopilot import rival_awaits_a_battle
from skirmish.expedition.goods import amount_of, mouths
from skirmish.expedition.hexes import around
from skirmish.expedition.rules import patrons
from skirmish.expedition.rules.loads import hopeless
from skirmish.expedition.rules.month import chance_of_dying
from skirmish.expedition.state import Option, Question
from skirmish.files.errors import BadInput
from skirmish.ui.app import App, Screen
from skirmish.ui.expedition import cards, fighting, journal, popups, previews
from skirmish.ui.expedition.cards import Answer
from skirmish.ui.expedition.chart import ChartView
from skirmish.ui.expedition.company_screen import CompanyScreen
from skirmish.ui.expedition.orders import CampaignOrders
from skirmish.ui.expedition.panel import Panel
from skirmish.ui.expedition.trial_battles import TrialBattles
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import side_page
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.settings import PACES

_HEXES_A_SECOND = 3.0
_HELP = (
    "Map the blank interior, get back to any port, and publish in Europe. Only what is published scores.\n"
    "Each turn is a month. Choose a pace, and point at a hex to see what it costs. Click it to go: "
    "a far one, even in the blank, takes as many months as it needs. "
    "Drag the chart to move it, and turn the wheel to zoom.\n"
    "A mapped hex costs 1 movement point, and a blank one 2. "
    "Rivers lead to the great prizes, and are hard to lose.\n"
    "Watch your food, and turn back while it still covers the way home. Rest when you are sick. "
    "Gifts win friends, who feed you for a while and sell food. A guide knows what they want.\n"
    "Your companions advise you on the cards. Follow one against another, "
    "and he trusts you more and the other less. "
    "Standing orders say how the party camps and marches.\n"
    "Luck and Know are offered when a roll or card goes badly. Options can have them offered every time."
)


class ExpeditionScreen(Screen):
    def __init__(self, app: App, game: Campaign, slot: Path, leave: Callback) -> None:
        self._app, self.game, self._leave = app, game, leave
        self.orders, self.chart = CampaignOrders(game, slot, app.settings), ChartView()
        self._panel = Panel(app, self.orders)
        # `changes` is only part of the cache's key.
        self._previews = lru_cache(1)(lambda hex, way, changes: previews.preview(game, hex, *way))
        self._seen: tuple[int, str, int] | None = None
        self._scores_shown = self._sliding = False
        self._begun: tuple[Question, bool] | None = None
        self._uncovered: Question | None = None  # the card for which the chart has made room
        self._has_quick_table = game.has_quick_table
        self._trials: TrialBattles | None = None
        self._pointed: tuple[object, int | None] = (None, None)  # the pointer, and where the party then was

    @property
    def unsaved(self) -> str:
        return "this expedition since it was last saved" if self.orders.unsaved else ""

    def rescue(self) -> str:
        return self.orders.rescue()

    def refuse(self, reason: str) -> None:
        self.orders.notice = reason

    def _back(self) -> None:
        self._begun = None
        self._app.show(self)

    def _hands_over_to_a_rival(self) -> bool:
        if awaits := rival_awaits_a_battle(self.game):
            fighting.for_a_rival(self._app, self.orders, self._back, self._leave)
        return awaits

    def _work_out_the_odds(self) -> None:
        question = self.game.question
        if self._has_quick_table or not (question and question.encounter):
            self._trials = None
            return
        if not self._trials or self._trials.question is not question:
            self._trials = TrialBattles(self.game, question)
        self._trials.update()
        self.busy |= self._trials.busy

    def update(self, seconds: float) -> None:
        if self._hands_over_to_a_rival():
            return
        game, player = self.game, self.game.player
        if self._uncovered and self._uncovered is not game.question:
            self._uncovered = None
            self.chart.card_is_gone()
        now = (game.state.turn, player.where, player.at if player.where == "africa" else 0)
        # The last journey stays in view until it has been published.
        if now != self._seen and (player.where == "africa" or not game.question):
            if self._seen and now[:2] == self._seen[:2]:
                self.chart.follow(now[2])
            elif player.where == "africa":
                self.chart.look_at(player.at)
            elif player.where == "europe" or not self._seen:
                self.chart.show_whole()
            self._seen = now
        self._sliding = self.chart.slide(game, seconds * _HEXES_A_SECOND * PACES[self._app.settings.speed])
        if not self._sliding and not self._app.dialog and (news := self.orders.news.next_news()):
            self._app.open(popups.NewsPage(self._app, self.orders, news))
        if self.orders.is_under_way and not self._sliding and not self._app.dialog:
            self.orders.carry_on()
            self._sliding = True
            if self._hands_over_to_a_rival():
                return
        if game.is_over and not self._scores_shown and not self._app.dialog:
            self._scores_shown = True
            self._app.open(journal.final_score(self._app, game, self._leave))
        page = self._app.dialog
        self.busy = page.busy if isinstance(page, popups.NewsPage) else self._sliding and not page
        self._work_out_the_odds()

    def pointer_event(self, event: pygame.Event) -> None:
        hex, game = self.chart.take(event, self._app.pointer), self.game
        if hex is None or hex not in game.geography.land:
            return
        if game.player.where == "europe" and hex in game.geography.ports and not game.question:
            label, sail = (
                f"Sail for {game.geography.ports[hex].name}",
                partial(popups.sail, self._app, self.orders, hex),
            )
            popups.confirm(self._app, label, previews.port_note(game, hex), sail)
        elif self.orders.is_under_way:
            self.orders.stop()
        elif (plan := self._preview(hex)).path:
            self.orders.set_out(plan.path)
        else:
            self.orders.notice = plan.refusal

    def _preview(self, hex: int) -> previews.Preview:
        return self._previews(hex, self.orders.way, self.orders.changes)

    def draw(self, ui: Ui) -> None:
        frame, page = side_page(ui)
        banner = frame.take_top(40)
        self.chart.draw(ui, frame, self.game, self.orders.changes)
        hovered = self._hovered(ui)
        plan = self._preview(hovered) if hovered and hovered in self.game.geography.land else None
        ui.surface.set_clip(frame)
        self._marks(ui, hovered, plan)
        ui.surface.set_clip(None)
        self._banner(banner)
        foot = page.take_bottom(27, gap=4)
        self._panel.draw(page)
        journal.draw_latest(page, self.game, self.orders.first_new)
        self._foot(foot)
        self._chart_controls(frame)
        if not self.game.player.style:
            cards.draw_companions(frame, self.game, self._show_people)
        question = self.game.question
        if question and not (self._app.dialog or self._sliding or self.game.player.style):
            answers = self._answers(question)
            if self._trials and self._trials.question is question:
                question = replace(question, text=f"{question.text}\n{self._trials.words}")
            card = cards.draw_question(frame, self.game, question, answers)
            if self._uncovered is not self.game.question and self.game.player.where == "africa":
                self._uncovered, self.busy = self.game.question, True
                self.chart.show_above(self.game.player.at, card.top)
            frame.height = card.top - frame.top  # keep the hex preview above the question
        if plan and hovered:
            at, player = self.chart.pixel(hovered), self.game.player
            party = self.chart.pixel(player.at) if player.trail else at
            cards.draw_preview(frame, plan, at, self.chart.camera.scale, party)

    def _hovered(self, ui: Ui) -> int | None:
        """The hex pointed at. None after a march until the pointer moves, so that no card hides a find."""
        at = self.game.player.trail[-1] if self.game.player.trail else None
        if ui.pointer != self._pointed[0]:
            self._pointed = (ui.pointer, at)
        if self._app.over_control or self._sliding or at != self._pointed[1]:
            return None
        return self.chart.hex_at(ui.pointer)

    def _marks(self, ui: Ui, hovered: int | None, plan: previews.Preview | None) -> None:
        game = self.game
        if game.player.where == "africa" and not game.question:
            for hex in () if self._sliding or self.chart.is_whole else around(game.player.at):
                try:
                    move = game.preview(hex, *self.orders.way)
                except BadInput:
                    continue
                self.chart.outline(ui, hex, MOSS if hex == game.player.marked else (190, 140, 30), 1.5)
                if game.is_blank(hex) or move.exploring or move.partial:
                    cost = "½" if move.partial else str(move.cost)
                    ui.text(cost, self.chart.pixel(hex), 20, (120, 84, 10), "bold", "center")
            path = self.orders.journey or (plan.path if plan else [])
            self.chart.dots(ui, [game.player.at, *path], INK, 2.4)
        if hovered and plan:
            self.chart.outline(ui, hovered, BLOOD if plan.refusal else GOLD if plan.path else IVORY, 3)

    def _prompt(self) -> str:
        game, player = self.game, self.game.player
        if game.is_over:
            return "The game is over."
        if game.question:
            return "Choose on the card below."
        if player.where == "europe":
            if game.sailing_barred():
                return "Raise more funds for the passage."
            return (
                f"{'Hear the patrons, and click' if patrons.on_offer(game) else 'Click'} a port to sail for."
            )
        if (refusal := hopeless(game, self.orders.way[1])) and not player.sick:
            return refusal
        if self.orders.is_under_way:
            return "Under way. Click anywhere to stop."
        if game.port and len(player.trail) > 1 and player.notes:
            return "Sail for Europe to publish, or refit and go on."
        if game.port and mouths(player.have) == 1:
            return "Outfit your expedition before you set out."
        if player.march:
            left = amount_of(player.march.left, "movement point")
            return f"{left} left this month. Click a hex, or make camp."
        if player.sick:
            resting, going = chance_of_dying(game, "rest"), chance_of_dying(game, self.orders.way[0])
            ill = "wounded" if player.career.hurt else "sick"
            return f"You are {ill}. Chance to die this month: {resting:.0%} resting, {going:.0%} marching."
        if player.marked:
            return "Click the hex outlined in green to finish entering it."
        return "Click a hex to march there."

    def _banner(self, banner: Box) -> None:
        game, trouble = self.game, self.orders.notice or self.orders.unsaved
        whose = f"{game.player.explorer.name}: " if game.is_shared and not game.is_over else ""
        banner.ui.sheet(banner, floats=False)
        words, colour = (trouble, BLOOD) if trouble else (whose + self._prompt(), INK)
        banner.inset(10, 0).label(words, 19, colour, "bold", align="center")

    def _show_people(self, chosen: int = 0) -> None:
        self.orders.stop()
        self._app.show(CompanyScreen(self._app, self.orders, self._app.step_aside(), chosen))

    def _foot(self, row: Box) -> None:
        app = self._app
        read = Button("Journal", lambda: app.show(journal.Journal(app, self.game, app.step_aside())))
        explain = Button("Help", lambda: dialogs.tell(app, "How to explore", _HELP))
        options = Button("Options", lambda: app.open(dialogs.options(app)))
        ask = partial(dialogs.after_saving, app, self, self._leave)
        leave = Button("Leave", ask, tip="The game is saved after every decision.")
        people = Button("People", self._show_people)
        row.buttons(people, read, explain, options, leave, gap=3, size=14)
        row.ui.key("p", people.click)
        row.ui.key("j", read.click)
        row.ui.key("f1", explain.click)

    def _chart_controls(self, frame: Box) -> None:
        ui, chart, player = frame.ui, self.chart, self.game.player
        corner, far = frame.inset(10).sized(130, 27, "topleft"), frame.width // 6
        if not chart.is_whole:
            ui.button(corner, "All Africa", chart.show_whole, "m", size=15)
        elif player.trail:
            ui.button(corner, "The party", partial(chart.look_at, player.at), "m", size=15)
        for key, by in (("+", 1), ("-", -1)):
            ui.key(key, partial(chart.zoom, by))
        for key, across, down in (("left", far, 0), ("right", -far, 0), ("up", 0, far), ("down", 0, -far)):
            ui.key(key, partial(chart.pan, across, down))

    def _answers(self, question: Question) -> list[Answer]:
        app, orders = self._app, self.orders
        answers = [
            Answer(o, partial(orders.give, partial(self.game.answer, o.key))) for o in question.options
        ]
        if question.kind != "fight":
            return answers
        if not self._begun or self._begun[0] is not question:
            self._begun = (question, fighting.is_begun(orders))
        tabletop = partial(fighting.on_the_tabletop, app, orders, self._back)
        if self._begun[1]:
            return [Answer(Option("", "Return to the battle", "It is saved as you left it."), tabletop)]
        automatic = Option("", "Resolve it automatically", "The computer fights the same battle at once.")
        return [
            Answer(Option("", "Fight on the tabletop", "Command the party yourself, or watch."), tabletop),
            Answer(automatic, partial(fighting.automatically, app, orders, self._back)),
            *(answers if self._has_quick_table else ()),
        ]
