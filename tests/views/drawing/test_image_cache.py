from PIL import Image

from views.drawing.image_cache import ImageCache


def test_the_least_recently_used_image_goes_when_the_budget_is_spent():
    cache, drawn = ImageCache(100_000), []

    @cache
    def draw(name):
        drawn.append(name)
        return Image.new("RGB", (100, 100))  # 40,000 bytes, so two fit.

    for name in "abacab":
        draw(name)
    assert drawn == ["a", "b", "c", "b"]
