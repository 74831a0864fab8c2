"""Large campaigns, made by copying one game that was really played."""

import io
import zipfile
import zlib

from msgspec import structs

from referee.games import moves
from referee.transfer import exporting, files, importing
from referee.transfer.format import NO_ROLLS
from tests.referee.transfer.copies import begin
from views.gm.probe import ViewProbe

GANG = "The Quoxites"


async def large_export(table, scenario, games, entries=None):
    """Return a zipped export with that many of Ann's games, each padded to `entries` if that is given."""
    caller = table.caller(table.ann)
    if scenario == "giant-killer":
        await table.slash(table.ann, "gang create", name=GANG, style="shooters")
    game = await begin(table, table.ann, scenario, orders=30)
    if not game.has_ended:
        await moves.leave(table.referee, caller, game.id)
    campaign = (await exporting.export(table.referee, caller, None)).campaign
    (played,) = campaign.games
    if entries:
        padding = range(len(played.journal) + 1, entries + 1)
        played.journal += [structs.replace(played.journal[-1], entry=number, rolls=NO_ROLLS) for number in padding]
        states = zlib.decompress(played.earlier_states)
        played.earlier_states = zlib.compress(states + (b"\n" + states.rpartition(b"\n")[2]) * len(padding))
    campaign.games = [structs.replace(played, game=number) for number in range(1, games + 1)]
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("campaign.json", files.write(campaign))
    return packed.getvalue()


async def stored(table, data):
    """Import a campaign, with no message sent."""
    caller = table.caller(table.boss)
    preview = await importing.preview(table.referee, caller, data, None, ViewProbe())
    await importing.confirm(table.referee, caller, preview.id, [], ViewProbe())
