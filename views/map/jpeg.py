"""Packs a map as a JPEG in a thread of its own, so that the panel's words can be written meanwhile."""

import io
import os
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from threading import Event

from PIL import Image

_PACKER = ThreadPoolExecutor(1, thread_name_prefix="jpeg")


class _Scratch(io.FileIO):
    """A file in memory. Pillow lets other threads run only while it writes to a file descriptor."""

    under_way: Event

    def fileno(self) -> int:
        # Pillow asks for this last of all, so it has no more need of the interpreter.
        self.under_way.set()
        return super().fileno()


def pack(image: Image.Image) -> Future[bytes]:
    """Waits for the packing to start: a thread that is kept from the interpreter does not get going by itself."""
    under_way = Event()
    packed = _PACKER.submit(_packed, image, under_way)
    packed.add_done_callback(lambda _: under_way.set())
    under_way.wait()
    return packed


def _packed(image: Image.Image, under_way: Event) -> bytes:
    file = _scratch()
    if isinstance(file, _Scratch):
        file.under_way = under_way
    file.seek(0)
    image.save(file, "JPEG", quality=80)
    size = file.tell()
    file.seek(0)
    return file.read(size)


@cache
def _scratch() -> _Scratch | io.BytesIO:
    try:
        return _Scratch(os.memfd_create("map"), "r+")
    except (AttributeError, OSError):
        return io.BytesIO()
