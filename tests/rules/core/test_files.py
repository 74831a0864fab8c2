import pytest

from rules.core.errors import Unreadable
from rules.core.files import decode_text, from_spreadsheet_text, spreadsheet_text

WESTERN = 'name = "José Müller’s café"\nroll = "½d6 × 100"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_usual_encodings_and_line_ends_give_the_same_text(encoding, line_end):
    assert decode_text(WESTERN.replace("\n", line_end).encode(encoding)) == WESTERN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Renée Müller, José", "mac_roman"),
        ("Renée Müller, José", "cp850"),
        ("name,type\nHélène,ganger\nIñigo,leader\nSøren,kid\n", "mac_roman"),
        ("é", "latin-1"),
        ("name,role\nИван Петрович,главарь банды с большой дороги", "cp1251"),  # noqa: RUF001
    ],
)
def test_old_code_pages(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("name", ["Ωmega", "李", "💀"])
def test_utf_8_with_one_foreign_name_is_not_taken_for_a_code_page(name):
    roster = f"name,type,weapons\n{name},ganger,lasgun + sword\nBob,leader,bolter\n"
    assert decode_text(roster.encode()) == roster


def test_an_empty_file_and_an_end_of_file_mark():
    assert decode_text(b"") == ""
    assert decode_text(b"a = 1\r\n\x1a") == "a = 1\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"PK\x03\x04....", "zip"),
        (b"{\\rtf1\\ansi a = 1}", "rich text"),
        (bytes(range(256)), "not text"),
        ("abc".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_not_text_is_refused_by_name(data, cause):
    with pytest.raises(Unreadable, match=cause):
        decode_text(data)


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-2+3", "@SUM(A1)", "  =1", "\tx", "'=1"])
def test_a_formula_stays_text_and_comes_back(cell):
    assert spreadsheet_text(cell) == f"'{cell}"
    assert from_spreadsheet_text(spreadsheet_text(cell)) == cell


@pytest.mark.parametrize("cell", ["Lefty", "", "'Arry", "a=b"])
def test_other_cells_are_left_alone(cell):
    assert spreadsheet_text(cell) == cell == from_spreadsheet_text(cell)
