"""Sets how the process frees memory, once the bot is loaded."""

import gc
from functools import cache


@cache
def tune_memory() -> None:
    # A full collection would otherwise walk every module, and hold the event loop for a fifth of a second.
    gc.freeze()
    # A move makes a few thousand objects and frees them itself, so collecting in the middle of one finds nothing.
    gc.set_threshold(5000, 4, 10)
