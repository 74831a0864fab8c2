"""The riot's tracker and result form."""

from rules.reaction.figures import Figure
from rules.reaction.table.marks import Mark, mark_of
from rules.riot.kit import Item as Gear
from rules.riot.sides import MOB, POLICE, ZOMBIES
from rules.riot.table import TOLLS, TableRiot
from rules.riot.temper import mood_of
from rules.riot.values import GAS
from views.card import Field, Item
from views.markup import bold, bullet, joined, small
from views.reaction import table
from views.riot import report
from views.riot.wording import MOOD_NAMES
from views.tabletop.presenter import Page, Pick, Press, TablePresenter
from views.text import capital, clip, count, inches, listed

_SIDES = {POLICE: "the police", MOB: "the mob", ZOMBIES: "the zombies"}
_SWAPS = [Item(f"swap:{item}", f"Take or leave the {item}") for item in Gear]
_ENDINGS = {"broken": "The mob broke", "through": "The mob got through", "overrun": "The police were overrun"}
_FIRST_BLOWS = {
    "nobody": "Nobody struck a blow",
    "mob": "The mob struck first",
    "warned": "The police struck first, after the mob had had a turn",
    "police": "The police struck first, at once",
}
_TOLLS = ("Hurt, provoked", "Hurt, unprovoked", "Killed, provoked", "Killed, unprovoked")
_FATES = (Mark.READY, Mark.OUT, Mark.DEAD, Mark.CHEATED)


def _members(game: TableRiot) -> list[str]:
    """List the mob by the numbers on its figures, those alike together."""
    alike: dict[str, list[Figure]] = {}
    for one in game.riot.everyone(MOB):
        mark = mark_of(one)
        alike.setdefault(f"{one.title}, {table.kit(one)}" if mark is Mark.READY else capital(mark), []).append(one)
    kinds = sorted(alike.items(), key=lambda kind: (not kind[1][0].is_ready, not kind[1][0].weapon, kind[0]))
    return [bullet(f"{kind}: {', '.join('#' + one.label for one in members)}") for kind, members in kinds]


def _mob_presses(game: TableRiot) -> list[Press]:
    if game.is_active(MOB) and "move" not in game.done:
        return [Press("The mob acts", "mob", rolls=not game.is_choking, style="primary")]
    presses, move, armed = [], game.mob.move, len(game.armed())
    at_whom = "They attack the officers who are picked, or else all in turn"
    if move and move.shoots and armed and "shoot" not in game.done:
        field = Field("number", "How many are in range? Handguns first", str(armed), 2, at_whom)
        presses.append(Press("The mob throws and shoots", "mob_shoots", rolls=True, fields=[field]))
    if move and move.fights and "fight" not in game.done:
        field = Field("number", "How many are in contact?", "", 2, at_whom)
        presses.append(Press("The mob charges", "mob_fights", rolls=True, fields=[field]))
    return presses


class RiotTable(TablePresenter[TableRiot]):
    game_type = TableRiot

    def tracker(self, game: TableRiot) -> Page:
        riot, mob = game.riot, game.mob
        if riot.outcome:
            return Page(["The riot is over", *report.closing(riot)], is_over=True)
        acting = table.activation_line(game, _SIDES) if game.activation else "every officer may act"
        has = [count(mob.agitators, "agitator") if mob.agitators else "", "a sniper" if mob.sniper else ""]
        has = [f"{len(riot.fighters(MOB))} standing", *filter(None, has), *(["choking"] if game.is_choking else [])]
        riot_state = "The riot is on" if mob.rioting else "Nobody has struck a blow"
        lines = [
            f"Turn {riot.turn} · {acting}",
            joined(bold(f"Mob Rep {mob.rep}, {MOOD_NAMES[mood_of(mob.rep)]}"), f" {'; '.join(has)}. {riot_state}."),
            *_members(game),
            *table.roster_line("Police", riot.everyone(POLICE)),
            self._gear(game),
            *table.roster_line("Zombies", riot.fighters(ZOMBIES)),
            *table.how_to(game),
        ]
        swaps = [] if game.picked_of(own_side=False) else _SWAPS
        picks = [*table.figure_picks(game, "the police", "the mob"), *table.choice_pick(game, swaps)]
        return Page(lines, self._presses(game), picks)

    def _gear(self, game: TableRiot) -> str:
        riot = game.riot
        shields = [one.name for one in riot.fighters(POLICE) if one.shield]
        who = "all" if len(shields) == len(riot.fighters(POLICE)) else listed(shields) or "none"
        return joined(bold("Gas"), f" {count(riot.rounds, 'round')}. ", bold("Shields"), f" {who}.")

    def _presses(self, game: TableRiot) -> list[Press]:
        riot, presses = game.riot, _mob_presses(game)
        is_waiting = any(press.act == "mob" for press in presses)
        presses.append(Press("End the turn", "next", rolls=True, style="secondary" if is_waiting else "primary"))
        if riot.rounds and riot.gunner is not None and riot.figure(riot.gunner).is_ready:
            hint = f"The circle is {inches(GAS().across)} across, within {inches(GAS().range)} of the gunner"
            field = Field("caught", "How many of the mob does it catch?", str(len(riot.fighters(MOB))), 2, hint)
            presses.append(Press("Tear gas", "gas", fields=[field]))
        if game.mob.move and game.mob.move.inches:
            presses.append(Press("It gets through", "through"))
        return [*presses, *table.fire_back(game)]

    def form(self, game: TableRiot) -> Page:
        riot, mob = game.riot, game.mob
        first = {"": "nobody", MOB: "mob"}.get(mob.started_by, "warned" if mob.warned else "police")
        lines = [
            "The result of the riot",
            f"{_ENDINGS[game.ending]}. {_FIRST_BLOWS[first]}. Arrests: {riot.arrests()}.",
            *table.roster_line("Police", riot.everyone(POLICE)),
        ]
        presses = [Press("Arrests", "arrests", fields=[Field("arrests", "Arrests", str(riot.arrests()), 2)])]
        for seat in riot.seats:
            tolls = {name: len(game.uses_of_force(seat.id, *kind)) for name, kind in zip(_TOLLS, TOLLS, strict=True)}
            used = "; ".join(f"{name.lower()}: {number}" for name, number in tolls.items() if number)
            lines.append(joined(bold(f"Force by {seat.name}’s officers"), f" {used or 'none'}."))
            fields = [Field(f"toll{at}", name, str(tolls[name]), 2) for at, name in enumerate(tolls)]
            presses.append(Press(f"Force: {clip(seat.name, 30)}", "force", (seat.id,), fields=fields))
        lines.append(small("Force is provoked if the mob had attacked first. To change an officer’s fate, pick him."))
        picks = [
            Pick(
                "How did it end?", "ending", [Item(key, text, "", key == game.ending) for key, text in _ENDINGS.items()]
            ),
            Pick(
                "Who began it?", "first_blow", [Item(key, text, "", key == first) for key, text in _FIRST_BLOWS.items()]
            ),
            table.figure_picks(game, "the police", "the mob")[0],
            *table.correction_pick(game, _FATES),
        ]
        return Page(lines, presses, picks)

    def verdict(self, game: TableRiot) -> list[str]:
        return report.closing(game.riot)
