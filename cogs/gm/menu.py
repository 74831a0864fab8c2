"""`/gm menu` offers the commonest acts on this channel's game, with nothing to type."""

from cogs import replies, slash
from cogs.actions import action
from cogs.gm.acting import confirm, perform
from cogs.replies import Interaction, context
from referee.gm import games, rewinding
from referee.gm.acts import Act, Seen
from views.gm.menu import menu_card


async def _perform(interaction: Interaction, act: Act, game_id: int, number: int | None = None) -> None:
    act.seen = Seen(game_id, number)
    await perform(interaction, act, None)


class MenuTools:
    @slash.command(description="Buttons for this channel's game: pause, act, rewind, end")
    async def menu(self, interaction: Interaction) -> None:
        await replies.aside(interaction, menu_card(*await rewinding.game_and_turns(*context(interaction))))

    @action("gm.pause")
    async def pause_clicked(self, interaction: Interaction, game_id: int) -> None:
        await _perform(interaction, games.Pause(), game_id)

    @action("gm.resume")
    async def resume_clicked(self, interaction: Interaction, game_id: int) -> None:
        await _perform(interaction, games.Resume(), game_id)

    @action("gm.end")
    async def end_clicked(self, interaction: Interaction, game_id: int) -> None:
        await _perform(interaction, games.End(None, play_out=False), game_id)

    @action("gm.act")
    async def act_clicked(self, interaction: Interaction, game_id: int, number: int) -> None:
        await _perform(interaction, games.ActFor(), game_id, number)

    @action("gm.back")
    async def back_clicked(self, interaction: Interaction, game_id: int, number: int) -> None:
        await _perform(interaction, rewinding.Rewind(None, None), game_id, number)

    @action("gm.rewind")
    async def rewind_clicked(self, interaction: Interaction, game_id: int, turn: int) -> None:
        await _perform(interaction, rewinding.Rewind(None, turn), game_id)

    @action("gm.seat")
    async def seat_clicked(self, interaction: Interaction, game_id: int, seat: str) -> None:
        await _perform(interaction, games.GiveSeat(seat, None), game_id)

    @action("gm.confirm")
    async def confirm_act(self, interaction: Interaction, question_id: int) -> None:
        await confirm(interaction, question_id)
