"""Caches of drawn images, each within a budget of bytes."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image

_Args = ParamSpec("_Args")
_MEGABYTE = 2**20
_OVERHEAD = 1024
"""A generous guess at the Python objects round an image, so that tiny ones count too."""


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _OVERHEAD


class ImageCache:
    """A decorator for functions that draw. Their images are shared between threads, so nobody may draw on one."""

    def __init__(self, budget: int) -> None:
        self._images = LRUCache[Hashable, Image](budget, getsizeof=_weight)
        self._lock = Lock()

    def __call__(self, draw: Callable[_Args, Image]) -> Callable[_Args, Image]:
        return cached(self._images, key=partial(hashkey, draw), lock=self._lock)(draw)


backgrounds = ImageCache(10 * _MEGABYTE)
textures = ImageCache(3 * _MEGABYTE)
sprites = ImageCache(5 * _MEGABYTE)
