"""The system window. It is drawn in physical pixels, even on high-DPI screens."""

import os

import pygame

from skirmish.draw.figures.marks import mark
from skirmish.files.errors import BadInput

Size = tuple[int, int]
_open: list[pygame.Window] = []  # windows to destroy before the display shuts down


class Display:
    def __init__(self, size: Size | None, left_at: Size | None) -> None:
        _start()
        size = size or _opening_size(left_at)
        self._window = pygame.Window("skirmish", size, resizable=True, allow_high_dpi=True)
        _open.append(self._window)
        self._window.set_icon(mark("engaged", 64))
        self._typing = False
        self.reset_input_method()

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    @property
    def size(self) -> Size:
        """The window's size in the system's points, which may be larger than pixels."""
        return self._window.size

    @size.setter
    def size(self, size: Size) -> None:
        self._window.size = size

    @property
    def density(self) -> float:
        return self.surface.width / max(1, self.size[0])

    def convert_to_pixels(self, event: pygame.Event) -> None:
        """Converts the pointer's place and motion in an event from the system's points to pixels."""
        density = self.density
        if event.type != pygame.MOUSEWHEEL:
            event.pos = round(event.pos[0] * density), round(event.pos[1] * density)
        if event.type == pygame.MOUSEMOTION:
            event.rel = event.rel[0] * density, event.rel[1] * density

    def type_at(self, caret: pygame.Rect | None) -> None:
        """Shows the input method at the caret. None turns it off, since it would swallow shortcuts."""
        if caret is not None:
            density = self.density
            pygame.key.set_text_input_rect(pygame.Rect([round(pixels / density) for pixels in caret]))
        if self._typing != (caret is not None):
            self._typing = caret is not None
            self.reset_input_method()

    def reset_input_method(self) -> None:
        """Discards any composition. The input method stays on only while a text box has the focus."""
        pygame.key.stop_text_input()
        if self._typing:
            pygame.key.start_text_input()

    def fill_the_screen(self, full: bool) -> None:
        """Enters or leaves full screen, on the monitor that the window is on."""
        if full:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def flip(self) -> None:
        self._window.flip()


def shut() -> None:
    while _open:
        _open.pop().destroy()
    pygame.display.quit()


def _opening_size(left_at: Size | None) -> Size:
    """The window's first size: never too small to use, nor larger than the current desktop."""
    across, down = pygame.display.get_desktop_sizes()[0]
    width, height = left_at or (max(1280, across * 9 // 10), max(720, down * 17 // 20))
    return min(across, max(640, width)), min(down, max(360, height))


def _start() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs the window
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows shows no candidate list
    try:
        pygame.display.init()
        if pygame.display.get_driver() == "x11":
            # Frames are drawn in memory. With no graphics card, OpenGL doubles their cost.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        # With no display SDL falls back to an invisible driver. Accept that only if it was asked for.
        found = "SDL_VIDEODRIVER" in os.environ or pygame.display.get_driver() not in ("offscreen", "dummy")
    except pygame.error:
        found = False
    if not found:
        raise BadInput(
            "there is no display to open a window on. "
            "Without one, use `skirmish encounter FILE --auto` or `skirmish simulate SCENARIO`."
        )
