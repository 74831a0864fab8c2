"""The robbery's and the raid's trackers and result forms."""

from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GMEN
from rules.gangsters.job import GANG, is_gang_finished
from rules.gangsters.robbery import holdup, police
from rules.gangsters.robbery.dynamite import can_blow
from rules.gangsters.robbery.ending import CLEAN
from rules.gangsters.robbery.state import POLICE, STAFF, Bank
from rules.gangsters.table.job import TableJob
from rules.gangsters.table.raid import OPENINGS, TableRaid
from rules.gangsters.table.robbery import TableRobbery
from rules.reaction.figures import Figure, Status
from rules.reaction.table.marks import Mark, mark_of
from views.card import Field, Item
from views.markup import bold, joined, small
from views.presenter import presenters
from views.reaction import table
from views.tabletop.presenter import Page, Pick, Press, TablePresenter
from views.text import capital, clip, count, listed, money

_CRASHES = [Item("crash:1", "Crash: each rolls for it"), Item("crash:2", "Crash, on a running board")]
_FATES = (Mark.LEFT, Mark.CARRIED, Mark.RAN, Mark.TAKEN, Mark.DEAD, Mark.CHEATED, Mark.OUT, Mark.READY)
_NEXT = Press("Next turn", "next", rolls=True, style="primary")


def _fates(title: str, figures: list[Figure], helpless: Mark | None) -> list[str]:
    """List figures by what became of them. Those who are left helpless on the table count as `helpless`, if given."""
    marked: dict[Mark, list[Figure]] = {}
    for one in figures:
        mark = mark_of(one)
        is_left = mark in (Mark.OUT, Mark.STUNNED, Mark.HUNKERED)
        marked.setdefault(helpless if helpless and is_left else mark, []).append(one)
    return [joined(bold(title), f" {'. '.join(table.conditions(marked))}.")] if marked else []


def _job_form(game: TableJob, heading: str, law: str, first: list[str], presses: list[Press]) -> Page:
    job = game.fight
    lawmen = [one for one in game.listed() if one.side == law and (one.star or one.id in job.recruits)]
    lines = [heading, *first, *_fates("Gang", job.gang(), Mark.TAKEN), *_fates("Law", lawmen, None)]
    for seat in job.notoriety:
        name = job.star(seat).name
        murders, assaults = (len(game.harms_by(seat, result)) for result in (Status.DEAD, Status.OUT))
        lines.append(joined(bold(name), f" {count(murders, 'murder')}, {count(assaults, 'assault')}."))
        fields = [
            Field("murders", "Murders", str(murders), 3, "Left Obviously Dead by him or his men"),
            Field("assaults", "Assaults", str(assaults), 3, "Put Out of the Fight by him alone"),
        ]
        presses.append(Press(f"Crimes of {clip(name, 30)}", "crimes", (seat,), fields=fields))
    lines.append(small("To change a man’s fate, pick him. Work it out rolls for recovery and for who stays."))
    return Page(
        lines, presses, [*table.figure_picks(game, "the gang", "the others"), *table.correction_pick(game, _FATES)]
    )


def _counts(bank: Bank) -> str:
    waits = holdup.still_to_come(bank)
    vault, noun = waits.pop(bank.president, None), bank.nouns.vault
    parts = [f"{bank.figure(id).name} pays in {turns}" for id, turns in waits.items()]
    if bank.refusing:
        parts.append("nobody works until the guard’s fight is over")
    elif bank.vault_open:
        each = holdup.vault_turn(bank)
        parts.append(f"the {noun} is open" + (f", at {money(each)} a man each turn" if each else ""))
    else:
        parts.append(f"the {noun} opens in {vault}" if vault else f"nobody is left to open the {noun}")
    return f"{capital('; '.join(parts))}."


class RobberyTable(TablePresenter[TableRobbery]):
    game_type = TableRobbery

    def tracker(self, game: TableRobbery) -> Page:
        bank = game.bank
        hurt_staff = [one for one in bank.figures if one.side == STAFF and not one.is_ready]
        lines = [
            *table.roster_line("Gang", bank.gang()),
            *table.roster_line("Law", [one for one in bank.figures if one.side == POLICE]),
            *table.roster_line("Staff", hurt_staff),
        ]
        if not bank.started:
            advice = "Put the gang outside or in the lobby. Nobody rolls activation until the hold-up."
            press = Press("Hold it up", "hold_up", rolls=True, style="primary")
            return Page([f"{capital(bank.name)}: the set-up", *lines, small(advice)], [press])
        acting = table.activation_line(game, {GANG: "the gang", POLICE: "the police"})
        dropped = sum(bag.dollars for bag in bank.bags)
        calls = listed(map(str, police.calling_totals(bank)), "or")
        state = [
            joined(bold("Counts"), f" {_counts(bank)}"),
            joined(bold("Loot"), f" {money(bank.carried())}{f', and {money(dropped)} dropped' if dropped else ''}."),
            small(f"{'The alarm is on. ' if bank.alarm else ''}Activation dice that total {calls} bring the police."),
        ]
        grab = [Item("grab", f"Pick up the {money(dropped)}")] if dropped else []
        picks = [*table.figure_picks(game, "the gang", "the others"), *table.choice_pick(game, [*grab, *_CRASHES])]
        heading = f"Turn {bank.turn} · {acting}" if bank.turn else "The hold-up"
        is_over = is_gang_finished(bank)
        return Page([heading, *state, *lines, *table.how_to(game)], self._presses(game, is_over), picks, is_over)

    def _presses(self, game: TableRobbery, is_over: bool) -> list[Press]:
        bank, presses = game.bank, [] if is_over else [_NEXT]
        if men := game.vault_men():
            presses.append(Press(f"Empty the {bank.nouns.vault}: {count(len(men), 'man', 'men')}", "vault"))
        if can_blow(bank) and game.inside():
            presses.append(Press("Dynamite", "blast", rolls=True))
        if bank.counts or bank.vault_open:
            presses.append(Press("Back inside" if bank.gang_is_out else "All are outside", "door"))
        return [*presses, *table.fire_back(game)]

    def form(self, game: TableRobbery) -> Page:
        field = Field("haul", "Dollars that left the table", str(game.haul), 14)
        first: list[str] = [joined(bold("Haul"), f" {money(game.haul)}.")]
        return _job_form(
            game, f"The result at {game.bank.name}", POLICE, first, [Press("Haul", "haul", fields=[field])]
        )

    def verdict(self, game: TableRobbery) -> list[str]:
        bank = game.bank
        headline, *rest = presenters()[game.scenario].result(bank)
        if bank.outcome == CLEAN:
            # The board would say that no shot was fired, which a tracker cannot know.
            prisoner = bank.the_prisoner()
            headline = f"{prisoner.name} is sprung!" if prisoner else f"The gang gets away with {money(bank.haul)}."
        return [headline, *rest]


class RaidTable(TablePresenter[TableRaid]):
    game_type = TableRaid

    def tracker(self, game: TableRaid) -> Page:
        raid = game.raid
        acting = table.activation_line(game, {GANG: "the gang", GMEN: "the G-Men"})
        lines = [
            f"Turn {raid.turn} · {acting}" if raid.turn else "The raid: the set-up",
            *table.roster_line("Gang", raid.gang()),
            *table.roster_line("G-Men", [one for one in raid.figures if one.side == GMEN]),
            *table.how_to(game),
        ]
        picks = [*table.figure_picks(game, "the gang", "the G-Men"), *table.choice_pick(game, _CRASHES)]
        if raid.played is Played.GANGSTER and raid.turn:
            untried = [
                Item(str(number), capital(opening), "Shot through" if opening in raid.shot_through else "")
                for number, opening in enumerate(OPENINGS)
                if opening not in raid.tried
            ]
            picks.insert(0, Pick("A gangster first shows himself at…", "show", untried))
        is_over = is_gang_finished(raid)
        return Page(lines, [*([] if is_over else [_NEXT]), *table.fire_back(game)], picks, is_over)

    def form(self, game: TableRaid) -> Page:
        return _job_form(game, "The result of the raid", GMEN, [], [])

    def verdict(self, game: TableRaid) -> list[str]:
        return presenters()[game.scenario].result(game.raid)
