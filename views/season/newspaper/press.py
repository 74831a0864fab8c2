"""What the press does to a page: it screens the pictures, and the paper has a grain."""

import math
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageEnhance, ImageOps

from views.season.newspaper.styles import Style

_SCREEN_DEPTH = 30
_MIDDLE_TONE = 0.55


def _pattern(style: Style, x: Any, y: Any) -> Any:
    match style.screen:
        case "dots":
            return np.sin((x + y) * 0.9) * np.sin((x - y) * 0.9)
        case "scan lines":
            return np.sin(y * 1.3) * 0.8
        case "engraving":
            return np.sin(y * 1.2 + x * 0.5 + np.sin(x / 23))
    return 0


def screened(picture: Image.Image, style: Style, depth: float = 1) -> Image.Image:
    """Tone a picture in the paper's ink, through its screen. A smaller `depth` keeps small words readable."""
    grey = np.asarray(ImageOps.autocontrast(picture.convert("L"), 0.5), np.float64)
    # A street or a night would print too dark, so the middle tone is lifted to where the ink can hold it.
    middle = min(max(float(np.median(grey)) / 255, 0.1), _MIDDLE_TONE)
    grey = 255 * (grey / 255) ** (math.log(_MIDDLE_TONE) / math.log(middle))
    y, x = np.ogrid[: picture.height, : picture.width]
    pattern = _pattern(style, x, y)
    # A screen shows in the middle tones, and leaves black and white alone.
    grey = grey + pattern * _SCREEN_DEPTH * depth * np.sin(grey * (np.pi / 255))
    toned = ImageOps.colorize(Image.fromarray(grey.clip(0, 255).astype(np.uint8)), style.ink, style.paper)
    return ImageEnhance.Contrast(Image.blend(toned, picture, style.colour)).enhance(1.08)


def worn(page: Image.Image, style: Style, seed: int) -> Image.Image:
    """Stain the paper, and darken its edges."""
    if not style.wear:
        return page
    random = np.random.default_rng(seed)
    shade = np.zeros((page.height // 4, page.width // 4), np.float32)
    for cell, weight in ((40, 14), (9, 7), (1, 6)):
        blots = random.random((shade.shape[0] // cell + 2, shade.shape[1] // cell + 2), np.float32)
        shade += weight * np.asarray(Image.fromarray(blots).resize(shade.shape[::-1], Image.Resampling.BICUBIC))
    y, x = np.ogrid[: shade.shape[0], : shade.shape[1]]
    from_edge = np.minimum(np.minimum(x, x[:, ::-1]), np.minimum(y, y[::-1]))
    shade += 46 * np.exp(-from_edge / 4)
    # Old paper loses its blue first.
    light = 255 - style.wear * shade[..., None] * np.array([0.8, 1, 1.35])
    stains = Image.fromarray(light.clip(0, 255).astype(np.uint8)).resize(page.size, Image.Resampling.BILINEAR)
    return ImageChops.multiply(page, stains)
