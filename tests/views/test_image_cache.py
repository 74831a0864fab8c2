from PIL import Image, ImageChops

from views.image_cache import ImageCache, premultiplied
from views.lettering import stamp


def test_the_least_recently_used_image_goes_when_the_budget_is_spent():
    cache, drawn = ImageCache(100_000), []

    @cache
    def draw(name):
        drawn.append(name)
        return Image.new("RGB", (100, 100))  # 40,000 bytes, so two fit.

    for name in "abacab":
        draw(name)
        assert cache.used <= 100_000
    assert drawn == ["a", "b", "c", "b"]


def test_a_premultiplied_sprite_is_stamped_like_the_plain_one():
    def fading():
        sprite = Image.new("RGBA", (256, 256), (250, 120, 10))
        sprite.putalpha(Image.linear_gradient("L"))
        return sprite

    plain, quick = (Image.new("RGB", (200, 300), (20, 90, 200)) for _ in range(2))
    stamp(plain, fading(), 100, 150)
    stamp(quick, premultiplied(fading)(), 100, 150)
    assert len(plain.getcolors(256)) > 200
    assert max(most for _, most in ImageChops.difference(plain, quick).getextrema()) <= 1
