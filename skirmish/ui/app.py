"""The window, and the loop that sleeps until there is something to draw."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import pygame

from skirmish.table.layout import Point, Region
from skirmish.ui.display import Display, shut
from skirmish.ui.kit import keys
from skirmish.ui.kit.text_boxes import LEAVING_KEYS, REPEATING_KEYS, Fields, TextHotspot
from skirmish.ui.kit.tooltip import draw_tooltip
from skirmish.ui.kit.widgets import Hotspot, Ui
from skirmish.ui.settings import TEXT_SCALES, Settings
from skirmish.ui.sound.speaker import Speaker

_NOWHERE = (-1.0, -1.0)
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.035  # seconds
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
Dialog = Callable[[Ui], None]


class Screen:
    """What fills the window. `busy` asks for another frame soon."""

    busy = False
    acts_as_dialog = False  # whether Enter and Esc press its buttons while a text box has the focus
    region: Region | None = None  # the region on show, which selects the ambient sound

    @property
    def unsaved(self) -> str:
        """A description of the work that would be lost by leaving now, or ""."""
        return ""

    def save(self, then: Callable[[], object] | None = None) -> None:
        """A screen that can save its work overrides this, and calls `then` after saving."""

    def rescue(self) -> str:
        """After a bug, saves the work without asking and says where. See `bugs/rescued_work.py`."""
        return f"It was not possible to keep {self.unsaved}." if self.unsaved else ""

    def update(self, seconds: float) -> None:
        pass

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def pointer_event(self, event: pygame.Event) -> None:
        """Handles a pointer event that no control consumed."""

    def dropped(self, path: Path) -> None:
        """A file was dragged onto the window."""

    def refuse(self, reason: str) -> None:
        """Called when the user tries a barred control."""

    def close(self) -> None:
        pass


class App:
    def __init__(
        self,
        ask_to_quit: Callable[["App"], None],
        recover: Callable[["App", Exception], None],
        size: tuple[int, int] | None = None,
    ) -> None:
        """`ask_to_quit` and `recover` are passed in to avoid a circular import with the dialogs."""
        self._ask_to_quit, self._recover = ask_to_quit, recover
        self.settings = Settings.load()
        self.display = Display(size, self.settings.window)
        self.display.fill_the_screen(self.settings.full_screen)
        self.speaker = Speaker(self.settings)
        self.pointer: Point = _NOWHERE
        self.shift = self.control = self.over_control = False
        self.running, self.exit_code = True, 0
        self.home: Callable[[], Screen] | None = None  # makes the menu to go back to after a bug
        self.start_afresh()

    def start_afresh(self) -> None:
        """Resets to a blank screen, and drops any state left by a half-drawn frame."""
        self.screen = Screen()
        self.behind: list[Screen] = []  # the screens to return to
        self.fields = Fields()
        self.dialog: Dialog | None = None
        self._undrawn = False  # a new screen or dialog has not been drawn yet
        self.surface.set_clip(None)
        self.ui = Ui(self.surface, 1.0, self.pointer)
        self._pressed: Hotspot | None = None
        self._held: pygame.Event | None = None  # a key still held down in a text box
        self._repeat_in = 0.0

    @property
    def surface(self) -> pygame.Surface:
        return self.display.surface

    @property
    def scale(self) -> float:
        width, height = self.display.size
        fit = min(width / 1280, height / 720)
        # A larger window shows more table as well as larger words.
        scale = min(fit, 1 + (fit - 1) * 0.7) * TEXT_SCALES[self.settings.text_size]
        return max(0.2, scale) * self.display.density

    def show(self, screen: Screen) -> None:
        self.screen.close()
        self.screen = screen
        if screen in self.behind:
            del self.behind[self.behind.index(screen) :]
        self.open(None)

    def step_aside(self) -> Callable[[], None]:
        """Call before showing another screen. Returns a callback that returns to the current one."""
        self.behind.append(self.screen)
        return partial(self.show, self.screen)

    def open(self, dialog: Dialog | None) -> None:
        self.dialog, self._undrawn = dialog, True
        self.fields.leave()

    def quit(self) -> None:
        self.running = False

    def set_full_screen(self, full: bool) -> None:
        self.settings.change("full_screen", full)
        self.display.fill_the_screen(full)

    @property
    def needs_frame(self) -> bool:
        """Whether another frame is needed even without input."""
        return bool(self.screen.busy or self._held or self._undrawn)

    def run(self) -> None:
        clock, last = pygame.time.Clock(), time.monotonic()
        try:
            self.guarded_frame((), 0.0)
            while self.running:
                events, now = pygame.event.get(), time.monotonic()
                if not (events or self.needs_frame):
                    # pygame's own wait polls a thousand times a second, which keeps a laptop's fan going.
                    time.sleep(0.008 if now - last < 1 else 0.04)
                    continue
                self.guarded_frame(events, min(0.05, now - last))
                last = now
                clock.tick(60)
        finally:
            self.screen.close()
            self.speaker.set_region(None)
            if not self.settings.full_screen:
                self.settings.change("window", self.display.size)
            shut()
        if self.exit_code:
            raise SystemExit(self.exit_code)

    def guarded_frame(self, events: Iterable[pygame.Event], seconds: float) -> None:
        try:
            self.frame(events, seconds)
            return
        except Exception as error:
            self._recover(self, error)
        self.guarded_frame((), 0.0)  # `recover` gives up at the third failure in a row

    def frame(self, events: Iterable[pygame.Event], seconds: float) -> None:
        stale = self._undrawn = False
        for event in events:
            if stale and event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
                self.draw()  # so that a quick second click hits up-to-date controls
            self._handle(event)
            stale |= event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN)
        if self.running:
            self._repeat_held_key(seconds)
            self.speaker.set_region(self.screen.region)
            self.screen.update(0.0 if self.dialog else seconds)
            self.draw()
            self.display.type_at(self.fields.caret)
            self.display.flip()

    def draw(self) -> None:
        if self.surface.width < 320 or self.surface.height < 180:  # too small to lay anything out in
            return
        self.over_control = self.ui.spot_at(self.pointer) is not None
        self.ui = Ui(self.surface, self.scale, _NOWHERE if self.dialog else self.pointer)
        self.fields.begin_frame()
        self.screen.draw(self.ui)
        if self.dialog:
            self.fields.begin_frame()
            self.ui.pointer = self.pointer
            self.ui.veil()
            self.ui.key("escape", lambda: self.open(None))
            self.dialog(self.ui)
        self.ui.key("f9", lambda: self.settings.change("muted", not self.settings.muted))
        self.ui.key("f11", lambda: self.set_full_screen(not self.settings.full_screen))
        draw_tooltip(self.ui)

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self._ask_to_quit(self)
        elif event.type == pygame.DROPFILE:
            getattr(self.dialog, "dropped", self.screen.dropped)(Path(event.file))
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = _NOWHERE
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self.fields.compose("")
            self.display.reset_input_method()  # on Windows, SDL can turn it off only while we have the focus
        elif event.type == pygame.TEXTEDITING:
            self.fields.compose(event.text)
        elif event.type == pygame.TEXTINPUT:
            self._typed(event)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.shift = bool(event.mod & pygame.KMOD_SHIFT)
            self.control = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META))
            if event.type == pygame.KEYDOWN:
                self._key(event)
            elif self._held and event.key == self._held.key:
                self._held = None
        elif event.type in _POINTER_EVENTS:
            self.display.convert_to_pixels(event)
            if event.type != pygame.MOUSEWHEEL:
                self.pointer = event.pos
            self._point(event, self.ui.spot_at(self.pointer))

    def _key(self, event: pygame.Event) -> None:
        if self.fields.composition:  # the input method handles Enter, Esc and other keys
            return
        taken = self._typed(event)
        self._held, self._repeat_in = event if taken and event.key in REPEATING_KEYS else None, _REPEAT_AFTER
        if taken or keys.is_for_the_system(event):
            return
        if spot := next(filter(None, map(self.ui.keys.get, keys.names_of(event))), None):
            self._press(spot)

    def _repeat_held_key(self, seconds: float) -> None:
        """Repeats a key in text boxes only. pygame's own repeat would press the game's controls too."""
        self._repeat_in -= seconds
        if self._held and self._repeat_in <= 0:
            self._held, self._repeat_in = self._held if self._typed(self._held) else None, _REPEAT_EVERY

    def _typed(self, event: pygame.Event) -> bool:
        answers = event.type == pygame.KEYDOWN and event.key in LEAVING_KEYS
        if answers and (self.dialog or self.screen.acts_as_dialog):  # even from a text box
            return False
        return self.fields.take(event)

    def _end_composition(self) -> None:
        """Commits the input method's pending text. In Korean, a word's last syllable is always pending."""
        if text := self.fields.composition:
            self.fields.take(pygame.Event(pygame.TEXTINPUT, text=text))
            self.display.reset_input_method()

    def _point(self, event: pygame.Event, spot: Hotspot | None) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._held = None
            self._end_composition()
            # The wheel is reported as buttons too.
            if event.button <= pygame.BUTTON_RIGHT and not (self.dialog or isinstance(spot, TextHotspot)):
                self.fields.leave()
        if event.type == pygame.MOUSEMOTION and isinstance(self._pressed, TextHotspot):
            self._pressed.drag(self.pointer)
        elif spot and event.type == pygame.MOUSEWHEEL:
            under = (each.scroll for each in reversed(self.ui.spots) if each.rect.collidepoint(self.pointer))
            if scroll := next(filter(None, under), None):
                scroll(event.y)
        elif spot and event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed = spot if event.button == pygame.BUTTON_LEFT else None
            if isinstance(self._pressed, TextHotspot):
                self._pressed.press(self.pointer, self.shift)
        elif self._pressed and event.type == pygame.MOUSEBUTTONUP:
            pressed, self._pressed = self._pressed, None
            if spot and (spot.label, spot.rect) == (pressed.label, pressed.rect):
                self._press(spot)
        else:
            self.screen.pointer_event(event)

    def _press(self, spot: Hotspot) -> None:
        if spot.barred:
            self.screen.refuse(spot.barred)
        elif spot.click:
            spot.click()
