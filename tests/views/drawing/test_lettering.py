import pytest
from PIL import Image, ImageChops

from views.drawing.lettering import lettering, stamp

BLACK = (0, 0, 0)


def drawn(text, **how):
    return lettering(text, 24, BLACK, **how).tobytes()


@pytest.mark.parametrize(
    "text", ["W" * 100, "i" * 5000, "שלום " * 40, "😀" * 60], ids=["wide", "long", "hebrew", "emoji"]
)
@pytest.mark.parametrize("width", [40, 200])
def test_long_text_is_cut_to_its_width(text, width):
    assert width / 3 < lettering(text, 24, BLACK, BLACK, width=width).width <= width


def test_what_no_font_has_is_left_out_and_not_drawn_as_a_box():
    assert drawn("Rats 山田") == drawn("Rats")
    assert drawn("山田") == drawn("?")


@pytest.mark.parametrize(("one", "other"), [("שלום", "עולם"), ("Банда", "Крысы"), ("عصابة", "سلام")])
def test_other_alphabets_are_drawn(one, other):
    assert len({drawn(one), drawn(other), drawn("?")}) == 3


def test_line_breaks_and_reversing_marks_do_nothing():
    assert drawn("Big\n\u202eAl") == drawn("Big Al")


@pytest.mark.parametrize("text", ["AVa To", "Filter house", "4MG", "$1,200 (j)"])
@pytest.mark.parametrize("outline", [None, BLACK])
def test_text_set_from_kept_letters_looks_as_pillow_draws_it(text, outline, monkeypatch):
    def seen():
        page = Image.new("RGB", (160, 40), (90, 90, 90))
        stamp(page, lettering.__wrapped__(text, 20, (255, 255, 255), outline), 80, 20)
        return page.convert("L")

    kept = seen()
    monkeypatch.setattr("views.drawing.typefaces._LARGEST_STOCK", 0)
    assert ImageChops.difference(kept, seen()).getextrema()[1] < 48
    assert kept.getextrema()[1] == 255
