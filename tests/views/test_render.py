import asyncio
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.table import read_back
from views.card import Button, Card, Item, Menu
from views.markup import bullet, joined, mention
from views.render import CUSTOM_ID, read_args, render
from views.text import clip, escape, percent, width

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


def flat(card):
    """Its components, as discord.py reads them."""
    return list(read_back(card).walk_children())


@seeded
@given(
    st.lists(st.sampled_from([*"\\*_~|`[]()<>#-.@ \n1a", "http://b.com", "www.c.com", "discord.gg/x", "1. "])).map(
        "".join
    )
)
def test_escaped_text_is_only_ever_text(text):
    blocks = MarkdownIt("commonmark").enable("strikethrough").parse(escape(text))
    kinds = {token.type for block in blocks for token in [block, *(block.children or [])]}
    assert kinds <= {"paragraph_open", "paragraph_close", "inline", "text"}
    assert not re.search(r"://|www\.|\.gg/|(?<!\\)<|@\w", escape(text))


def test_right_to_left_text_cannot_turn_the_rest_of_a_line_round():
    assert escape("\u202eשמש fires") == "\u2068שמש\u2069 fires"


def test_only_the_named_users_can_be_pinged():
    card = Card([joined(mention(5), " @everyone <@&6>")], pings=[5])
    assert render(card)["allowed_mentions"].to_dict() == {"users": [5], "parse": []}
    assert render(Card(["Hello"]))["allowed_mentions"].to_dict() == {"parse": []}


def test_a_card_of_any_size_fits_a_message():
    long = "🐴*" * 3000
    menu = Menu(long, "pick", (), [Item("a", long, long)])
    card = Card([long] * 9, footer=[long] * 9, buttons=[Button(long, "press")] * 2, menus=[menu])
    assert sum(width(part.content) for part in flat(card) if hasattr(part, "content")) <= 4000
    first, second, select = [part for part in flat(card) if hasattr(part, "custom_id")]
    assert width(first.label) <= 80
    assert first.custom_id != second.custom_id
    assert max(width(select.options[0].label), width(select.options[0].description)) <= 100


@seeded
@given(st.lists(st.text(max_size=8), max_size=3))
def test_a_buttons_arguments_come_back_as_they_went(args):
    (button,) = [part for part in flat(Card(["A"], buttons=[Button("B", "a.b", args)])) if hasattr(part, "custom_id")]
    assert read_args(re.fullmatch(CUSTOM_ID, button.custom_id)["args"]) == args


def test_a_view_is_stopped_so_that_discord_py_does_not_keep_it():
    async def is_finished():
        return render(Card(["Title"], buttons=[Button("Go", "go")]))["view"].is_finished()

    assert asyncio.run(is_finished())


def test_clipping_never_splits_a_character():
    assert clip("🐴" * 10, 6) == "🐴🐴…"


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.004, "under 1%"), (5 / 12, "42%"), (0.996, "over 99%"), (1, "100%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(chance) == shown


def test_a_line_after_a_list_is_not_part_of_its_last_item():
    card = Card(["Title", bullet("one"), bullet("two"), "After", bullet("three")], footer=["Below"])
    assert render(card)["content"] == "**Title**\n- one\n- two\n\nAfter\n- three\n\nBelow"


def test_buttons_go_five_to_a_row_unless_one_starts_its_own():
    buttons = [Button(str(number), "press", (number,), starts_row=number == 7) for number in range(9)]
    rows = read_back(Card(["Rows"], buttons=buttons)).children[0].children[1:]
    assert [len(row.children) for row in rows] == [5, 2, 2]
