"""`/play` reaches everything with nothing typed."""

import pytest

from rules.catalog import games, players_careers
from tests.table import PRIMARY, buttons, menus, reply, said, words


async def home(table, member=None):
    return reply(await table.slash(member or table.ann, "play"))


def values(message, placeholder):
    menu = next(menu for menu in menus(message) if menu["placeholder"].startswith(placeholder))
    return [item["value"] for item in menu["options"]]


def last_card(table, member):
    return next(one for one in reversed(table.channel.history(viewer=member)) if one.flags.ephemeral)


async def test_every_game_is_offered_and_one_starts_in_two_steps(table):
    card = await home(table)
    assert card.message.flags.ephemeral
    assert values(card, "Start a game") == list(games())
    for name in games():
        await table.pick(table.ann, name, await home(table))
        assert [button["label"] for button in buttons(last_card(table, table.ann))] == [
            "Play alone",
            "Pace: live",
            "Friendly: no",
            "Back",
        ]
    await table.pick(table.ann, "gunfight", await home(table))
    await table.press(table.ann, "Play alone", last_card(table, table.ann))
    game = await table.game()
    assert (game.game.name, game.waiting_for) == ("gunfight", table.ann.id)
    assert table.panel().id == game.message_id


async def test_another_side_can_be_taken(table):
    await table.pick(table.ann, "capture", await home(table))
    await table.pick(table.ann, "G-Man", last_card(table, table.ann))
    assert [seat.title for seat in (await table.game()).people] == ["G-Man"]


async def test_friends_join_the_seats_that_are_opened(table):
    await table.pick(table.ann, "gunfight", await home(table))
    await table.pick(table.ann, "Open 1 seat", last_card(table, table.ann))
    await table.press(table.bob, "Join")
    game = await table.game()
    assert game.state and {seat.user_id for seat in game.people} == {table.ann.id, table.bob.id}


@pytest.mark.parametrize(("drop_down", "scenario"), [(0, "gates"), (1, "riot")])
async def test_friends_who_pick_the_riot_are_offered_the_gates_first(table, drop_down, scenario):
    await table.pick(table.ann, "riot", await home(table))
    card = last_card(table, table.ann)
    await table.ann.select(card, ["2"], custom_id=menus(card)[drop_down]["custom_id"])
    await table.press(table.bob, "Join")
    game = await table.game()
    assert (game.game.name, len(game.people)) == (scenario, 2)


async def test_my_open_games_are_listed_and_this_channels_panel_comes_back(table, darts):
    elsewhere = table.guild.create_text_channel("elsewhere")
    await darts()
    await darts(elsewhere, red=table.bob)
    card, old = await home(table), table.panel().id
    assert f"<#{table.channel.id}> Darts (you are in it): **your turn**" in words(card)
    assert str(elsewhere.id) not in words(card)
    await table.press(table.ann, "Show this channel's game", card)
    assert (await table.game()).message_id == table.panel().id != old
    await table.press(table.ann, "All open games", card)
    assert str(elsewhere.id) in words(last_card(table, table.ann))


async def test_each_kind_of_character_is_made_and_then_shown(table):
    assert values(await home(table), "My characters") == players_careers()
    for kind in players_careers():
        await table.pick(table.ann, kind, await home(table))
        made = said(await table.press(table.ann, "Make my", last_card(table, table.ann)))
        assert "Played by" in made
        assert said(await table.pick(table.ann, kind, last_card(table, table.ann))) == made


async def test_a_shop_first_offers_the_character_that_it_needs(table):
    for shop, money in (("Trading post", "credit"), ("General store", "$")):
        await table.press(table.ann, shop, await home(table))
        await table.press(table.ann, "Make my", last_card(table, table.ann))
        await table.press(table.ann, shop, last_card(table, table.ann))
        counter = last_card(table, table.ann)
        assert money in words(counter) and menus(counter)


async def test_game_over_leads_to_it_but_not_with_the_blue_button(table, darts):
    await darts()
    await table.play_out()
    assert [button["label"] for button in buttons(table.panel()) if button["style"] == PRIMARY] == ["Play again"]
    card = reply(await table.press(table.bob, "Play menu"))
    assert card.message.flags.ephemeral and "What will you play?" in words(card)
    assert "Game over" in words(table.panel())


async def test_a_gm_starts_a_season_from_it_and_a_player_then_finds_it_there(table):
    await table.slash(table.ann, "campaign create", name="Winter")
    for member in (table.bob, table.ann):
        await table.press(member, "Seasons", await home(table, member))
        await table.pick(member, "The county", last_card(table, member))
        started = await table.press(member, "Start this season", last_card(table, member))
        assert ("Only a GM" in said(started)) == (member is table.bob)
    await table.press(table.bob, "The season", await home(table, table.bob))
    assert "round 1 of 6" in words(last_card(table, table.bob))
