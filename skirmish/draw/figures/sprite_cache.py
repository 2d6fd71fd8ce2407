"""Sprites for the table, which are rendered on a background thread and kept."""

from collections import OrderedDict
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor

from skirmish.draw.camera import Tilt
from skirmish.draw.figures.miniatures import Figure, Sprite, Subject, sprite_of

_MOST_PIXELS = 5_000_000  # four bytes each
_Key = tuple[Subject, float, Tilt]
_worker = ThreadPoolExecutor(1)


class SpriteCache:
    """Call `begin` once a frame, then `get` for everything on show, and then `end`."""

    def __init__(self, waits: bool = False) -> None:
        """One that `waits` renders each sprite when it is asked for, and so needs no stand-ins."""
        self._waits, self._scale, self._tilt = waits, 0.0, Tilt(1.0, 0.0)
        self._kept: OrderedDict[_Key, Sprite] = OrderedDict()
        self._pixels = 0
        self._jobs: dict[_Key, Future[Sprite]] = {}
        self._wanted: dict[_Key, None] = {}  # in this frame, and not ready
        self._latest: dict[Hashable, tuple[Sprite, float]] = {}  # with its scale, by owner and by look
        self._stretched: dict[Sprite, Sprite] = {}
        self._zooming = False

    @property
    def sharp(self) -> bool:
        """Whether the last frame had no stand-ins."""
        return not self._wanted

    def begin(self, scale: float, tilt: Tilt) -> None:
        for key in [key for key, job in self._jobs.items() if job.done()]:
            self._keep(key, self._jobs.pop(key).result())
        self._zooming, self._scale, self._tilt, self._wanted = scale != self._scale, scale, tilt, {}
        if self._zooming:
            self._stretched.clear()

    def get(self, subject: Subject, owner: Hashable = None) -> Sprite:
        """Until a sprite is ready, its owner's last one stands in for it, or else one of the same look."""
        key = (subject, self._scale, self._tilt)
        like = subject.look if isinstance(subject, Figure) else subject
        if key not in self._kept:
            if not self._waits and (latest := self._latest.get(owner or like) or self._latest.get(like)):
                self._wanted[key] = None
                return self._stand_in(*latest)
            self._keep(key, sprite_of(*key))
        self._kept.move_to_end(key)
        self._latest[owner or like] = self._latest[like] = (sprite := self._kept[key], self._scale)
        return sprite

    def end(self) -> None:
        self._jobs = {key: job for key, job in self._jobs.items() if key in self._wanted or not job.cancel()}
        for key in () if self._zooming else self._wanted:
            if key not in self._jobs:
                self._jobs[key] = _worker.submit(sprite_of, *key)

    def _stand_in(self, sprite: Sprite, scale: float) -> Sprite:
        if scale != self._scale and sprite not in self._stretched:
            self._stretched[sprite] = Sprite(*(layer.scaled(self._scale / scale) for layer in sprite))
        return sprite if scale == self._scale else self._stretched[sprite]

    def _keep(self, key: _Key, sprite: Sprite) -> None:
        if key not in self._kept:
            self._kept[key], self._pixels = sprite, self._pixels + _area(sprite)
        while self._pixels > _MOST_PIXELS and len(self._kept) > 150:
            self._pixels -= _area(self._kept.popitem(last=False)[1])


def _area(sprite: Sprite) -> int:
    return sum(layer.picture.width * layer.picture.height for layer in sprite)
