"""`/gm figure` moves, adds, removes or heals a figure on the board."""

from discord.app_commands import autocomplete, describe

from cogs import slash
from cogs.autocomplete import Offers, containing, suggesting
from cogs.gm.acting import Text, Why, perform
from cogs.replies import Interaction, context
from referee.gm import figures
from referee.gm.figures import Handle
from views.text import clip

_SQUARE = "Where: K12"


@suggesting
async def _suggest_figures(interaction: Interaction, typed: str) -> Offers:
    pieces = await figures.pieces(*context(interaction))
    offers = [
        (f"{clip(one.name, 50)} ({one.side}), {one.at.square if one.at else 'off the table'} #{one.id}", f"#{one.id}")
        for one in pieces
    ]
    return containing(typed, offers)


class FigureTools:
    _figure = slash.Group(name="figure", description="The figures on this channel's board")

    @_figure.command(name="move", description="Put a figure on a square")
    @describe(figure="Which", square=_SQUARE)
    @autocomplete(figure=_suggest_figures)
    async def move_figure(self, interaction: Interaction, figure: Text, square: Text, why: Why = None) -> None:
        await perform(interaction, Handle("move", figure, square), why)

    @_figure.command(name="add", description="Add a figure")
    @describe(like="Whose side, numbers and weapons he has", name="His name", square=_SQUARE)
    @autocomplete(like=_suggest_figures)
    async def add_figure(self, interaction: Interaction, like: Text, name: Text, square: Text, why: Why = None) -> None:
        await perform(interaction, Handle("add", like, square, name), why)

    @_figure.command(name="remove", description="Take a figure off the table")
    @describe(figure="Which")
    @autocomplete(figure=_suggest_figures)
    async def remove_figure(self, interaction: Interaction, figure: Text, why: Why = None) -> None:
        await perform(interaction, Handle("remove", figure), why)

    @_figure.command(name="heal", description="Make a figure unhurt")
    @describe(figure="Which")
    @autocomplete(figure=_suggest_figures)
    async def heal_figure(self, interaction: Interaction, figure: Text, why: Why = None) -> None:
        await perform(interaction, Handle("heal", figure), why)
