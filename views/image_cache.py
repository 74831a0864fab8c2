"""Remembers drawn images, within a budget of bytes."""

import ctypes
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from PIL.Image import Image

_Draw = TypeVar("_Draw", bound=Callable[..., Image])
_MEGABYTE = 2**20
_OVERHEAD = 1024
"""A generous guess at the Python objects round an image, so that tiny ones count too."""
_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
"""glibc otherwise keeps the holes in its heap, which come to a few megabytes."""


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _OVERHEAD


class ImageCache:
    """Drops the least recently used. Its images are shared between threads, so nobody may draw on one."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self._images: OrderedDict[Hashable, Image] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, draw: _Draw) -> _Draw:
        @wraps(draw)
        def cached(*args: Any, **kwargs: Any) -> Image:
            key = (draw, args, *kwargs.items())
            with self._lock:
                if (image := self._images.get(key)) is not None:
                    self._images.move_to_end(key)
                    return image
            # Outside the lock: two threads may draw the same image, but neither waits for the other.
            return self._keep(key, draw(*args, **kwargs))

        return cast(_Draw, cached)

    def _keep(self, key: Hashable, image: Image) -> Image:
        with self._lock:
            if key not in self._images:
                self._images[key] = image
                self.used += _weight(image)
            held = self.used
            while self.used > self.budget:
                self.used -= _weight(self._images.popitem(last=False)[1])
            freed = held - self.used
        if freed > _MEGABYTE and _TRIM:
            _TRIM(0)
        return image


backgrounds = ImageCache(10 * _MEGABYTE)
textures = ImageCache(3 * _MEGABYTE)
sprites = ImageCache(5 * _MEGABYTE)


def premultiplied(draw: _Draw) -> _Draw:
    """For a sprite that is only stamped on opaque pictures, which then takes half the time."""
    return cast(_Draw, wraps(draw)(lambda *args, **kwargs: draw(*args, **kwargs).convert("RGBa")))
