"""Plays the real window by posting pygame events, and finds controls by what they say."""

import time

import pygame

from skirmish.draw.terrain.table_art import TableArt
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.entry_points import new_app
from skirmish.ui.matches.launching import exits_from
from skirmish.ui.matches.match import Match


class Window:
    def __init__(self, size=(1280, 720), **settings):
        self.app = new_app(size)
        for name, value in {"speed": "instant", "follow": False, **settings}.items():
            setattr(self.app.settings, name, value)

    @classmethod
    def on(cls, battle, slot, seats=("human", "veteran"), size=(1280, 720), **settings):
        window = cls(size, **settings)
        match, art = Match.seating(battle, seats, slot), TableArt(battle.terms.layout)
        for seat in match.habits:
            seat["habits"] = settings.get("habits", {})
        match.save()
        exits = exits_from(window.app, match, window.app.quit, "Leave", lambda match: "")
        window.app.show(BattleScreen(window.app, match, art, exits))
        window.frame().frame()
        if window.has("I am ready"):
            window.press("I am ready").frame()
        return window.press("To the table") if window.has("To the table") else window

    @property
    def screen(self):
        return self.app.screen

    @property
    def battle(self):
        return self.screen.host.battle

    def frame(self, seconds=0.05):
        self.app.frame(pygame.event.get(), seconds)
        return self

    def until(self, condition):
        deadline = time.monotonic() + 120  # only so that a fault cannot hang the tests
        while not condition():
            assert time.monotonic() < deadline, "the window is stuck"
            time.sleep(0.001)
            self.frame()
        return self

    def settle(self):
        return self.frame().until(lambda: not self.screen.busy)

    def post(self, kind, **facts):
        pygame.event.post(pygame.Event(kind, **facts))
        return self

    def point(self, pixel):
        return self.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0)).frame()

    def drag(self, start, end, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self.post(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(1, 0, 0))
        return self.post(pygame.MOUSEBUTTONUP, pos=end, button=button).frame()

    def click(self, pixel, button=1):
        return self.drag(pixel, pixel, button)

    def key(self, name, held=0):
        key = pygame.key.key_code(name)
        return self.post(pygame.KEYDOWN, key=key, mod=held).post(pygame.KEYUP, key=key, mod=0).frame()

    def type(self, label, text):
        """Into a box, in place of what it held."""
        return self.press(label).key("a", pygame.KMOD_CTRL).post(pygame.TEXTINPUT, text=text).frame()

    def scroll_to(self, label):
        for _ in range(200):
            if self.has(label):
                return self
            next(spot for spot in reversed(self.app.ui.spots) if spot.scroll).scroll(-1)
            self.frame()
        raise AssertionError(f"{label} is not in the list")

    def pick(self, label):
        return self.scroll_to(label).press(label)

    def enter(self, door):
        """From any page of the menu."""
        for page in ("Back", "Workshop", "Back", "Fight a battle"):
            if not self.has(door) and self.has(page):
                self.press(page)
        return self.press(door)

    def into_battle(self):
        return self.until(lambda: self.has("To the table")).press("To the table")

    def pixel(self, place):
        return tuple(round(value) for value in self.screen.viewport.camera.pixel(place))

    def at(self, unit, figure=0):
        return self.pixel(self.battle.state.units[unit].places[figure])

    def control(self, label):
        found = (spot for spot in self.app.ui.spots if spot.label == label)
        return min(found, key=lambda spot: bool(spot.barred), default=None)

    def has(self, label):
        return bool(self.control(label) and not self.control(label).barred)

    def press(self, label):
        assert self.has(label), (
            label,
            [(spot.label, spot.barred) for spot in self.app.ui.spots if spot.label],
        )
        return self.click(self.control(label).rect.center)

    def pixels(self):
        return pygame.image.tobytes(self.app.surface, "RGB")
