"""`/game concede`, in every scenario."""

import pytest

from referee.callers import Caller
from referee.games import giving_up, lobby, moves
from referee.games.terms import Terms
from rules.catalog import games
from rules.gangsters.robbery.police import police_odds
from tests.table import reply, said, words
from views.panel.cards import panel


async def seated(table, name, players, channel=None):
    game, caller = games()[name], table.caller(players[0], channel)
    options = game.options_for(len(players))
    seating = {role.id: player.id for role, player in zip(game.roles(options), players, strict=False)}
    game = await lobby.open_game(table.referee, caller, name, options, seating, Terms(friendly=True))
    for seat, user_id in seating.items():
        if user_id != caller.user_id:
            game = await lobby.join(table.referee, Caller(caller.guild_id, caller.channel_id, user_id), game.id, seat)
    return game


async def test_conceding_asks_first_and_gives_the_game_to_the_opponent(table):
    await table.slash(table.ann, "platoon start", opponent=table.bob)
    await table.press(table.bob, "Join")
    assert "no seat" in said(await table.slash(table.cat, "game concede"))
    question = reply(await table.slash(table.bob, "game concede"))
    assert not (await table.game()).has_ended
    await table.press(table.bob, "Concede", question)
    assert (await table.game()).state.outcome.winners == ("allies",)
    assert "Game over" in words(table.panel()) and "conceded" in words(table.panel())


async def test_a_lone_player_who_concedes_never_wins(table):
    for name in games():
        game = await seated(table, name, [table.ann])
        ended = await giving_up.concede(table.referee, table.caller(table.ann), game.id)
        assert ended.has_ended and game.people[0].side not in ended.state.outcome.winners, name


@pytest.mark.parametrize("name", ["park", "gunfight", "riot", "robbery"])
async def test_the_others_play_on_without_him(table, name):
    game = await seated(table, name, [table.ann, table.bob, table.cat])
    seat = game.seat_of(table.cat.id)
    game = await giving_up.concede(table.referee, table.caller(table.cat), game.id)
    assert not game.has_ended and [held.user_id for held in game.people] == [table.ann.id, table.bob.id]
    members = {table.ann.id: table.ann, table.bob.id: table.bob}
    while game.state.turn == 0:
        game = await moves.give_order(
            table.referee, table.caller(members[game.waiting_for]), game.id, game.number, None
        )
    his = {figure.id for figure in getattr(game.state, "figures", ()) if getattr(figure, "seat", None) == seat}
    with game.rulebook.in_force():
        pieces = [piece for piece in game.game.pieces(game.state) if piece.side == seat or piece.id in his]
    assert pieces and not any(piece.at and piece.is_up for piece in pieces)
    assert panel(game).buttons


async def test_no_police_come_once_their_player_has_conceded(table):
    await table.slash(table.ann, "robbery start", police=table.bob)
    await table.press(table.bob, "Join")
    await table.press(table.bob, "Concede", reply(await table.slash(table.bob, "game concede")))
    game = await table.game()
    with game.rulebook.in_force():
        assert police_odds(game.state) == 0
    assert not game.has_ended and game.waiting_for == table.ann.id
