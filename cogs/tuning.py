"""Sets how the process frees memory, once the bot is loaded."""

import ctypes
import gc
import sys
from functools import cache

_MEGABYTE = 2**20
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
"""glibc's numbers for these settings."""


@cache
def tune_memory() -> None:
    # A full collection would otherwise walk every module, and hold the event loop for a fifth of a second.
    gc.freeze()
    # A move makes a few thousand objects and frees them itself, so collecting in the middle of one finds nothing.
    gc.set_threshold(5000, 4, 10)
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        # glibc would put big images on the heap, and keep the holes that they leave.
        set_option(_MMAP_THRESHOLD, _MEGABYTE // 4)
        set_option(_TRIM_THRESHOLD, _MEGABYTE)
