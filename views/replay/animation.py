"""Writes an animated GIF a frame at a time.

Pillow's `save_all` keeps every frame in memory and then writes them in one long call, so it is not used.
"""

from PIL import GifImagePlugin, Image, ImageChops

_CLEAR = 255
"""The colour number of a pixel that stays as it was."""
_END_OF_FILE = b";"


class Animation:
    """Frames of one size. Each is stored as the pixels that differ from the frame before."""

    def __init__(self) -> None:
        self.shown: Image.Image | None = None
        """The last frame that was added."""
        self._data = bytearray()

    def __len__(self) -> int:
        return len(self._data)

    def add(self, frame: Image.Image, seconds: float, most_bytes: float = float("inf")) -> bool:
        """Add an RGB frame, unless the file would then be over `most_bytes`. Return whether it was added."""
        indexed = frame.quantize(_CLEAR, Image.Quantize.FASTOCTREE)
        colours = indexed.getpalette() or []
        indexed.putpalette(colours + [0] * (3 * 256 - len(colours)))
        parts: list[bytes] = []
        if self.shown is None:
            parts, _ = GifImagePlugin.getheader(indexed.copy(), info={"loop": 0})
        else:
            difference = ImageChops.difference(frame, self.shown).point([0, *[255] * 255] * 3).convert("L")
            indexed.paste(_CLEAR, mask=difference.point([255, *[0] * 255]))
        parts += GifImagePlugin.getdata(
            indexed, duration=1000 * seconds, transparency=_CLEAR, disposal=1, include_color_table=True
        )
        data = b"".join(parts)
        if len(self._data) + len(data) > most_bytes:
            return False
        self._data += data
        self.shown = frame
        return True

    def as_gif(self) -> bytes:
        return bytes(self._data) + _END_OF_FILE
