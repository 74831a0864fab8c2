"""When a game is over, who has won, and the report from which each gang's rewards are rolled."""

from msgspec import structs

from rules.core.play import Play
from rules.core.state import DRAW, Outcome
from rules.gangwar.aftermath import reckon
from rules.gangwar.armoury import id_of
from rules.gangwar.handicaps import handicap
from rules.gangwar.report import Report, Showing
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.state import CIVILIAN, GUN, Band, Fighter, Status, War


def killer(war: War) -> Fighter | None:
    """Return the fighter who took down the hunted gun or the runaway, if anyone has."""
    quarry = war.quarry
    if quarry is None or not quarry.hurt_by or quarry.is_up or (quarry.side == GUN and quarry.is_on_table):
        return None
    return war.fighters[quarry.hurt_by[-1]]


def last_gang(war: War) -> Outcome:
    """Return the outcome of a fight that has one gang left, or none."""
    if not war.left:
        return DRAW
    winner = war.left[0]
    is_underdog = handicap([band.rating for band in war.bands], war.bands.index(winner)) > 0
    return Outcome("underdog wins" if is_underdog else "favourite wins", (winner.id,))


def outcome_of(war: War) -> Outcome | None:
    """Return how the game has ended, or None if it goes on."""
    if war.has(SpecialRule.HUNTED_GUN):
        return _outcome_of_hunt(war)
    if war.has(SpecialRule.ALLIED_DEFENCE) and len({band.defends for band in war.left}) == 1:
        held = war.left[0].defends
        winners = tuple(band.id for band in war.bands if band.defends == held)
        return Outcome("defenders win" if held else "attackers win", winners)
    if war.has(SpecialRule.RUNAWAY):
        if war.quarry and war.quarry.status is Status.GONE and war.carrier_id is not None:
            return Outcome("body carried off", (war.fighters[war.carrier_id].side,))
        if len(war.left) == 1:
            return Outcome("last gang left", (war.left[0].id,))
    return last_gang(war) if len(war.left) <= 1 else None


def _outcome_of_hunt(war: War) -> Outcome | None:
    if not any(gun.is_on_table for gun in war.of(GUN)) and not any(band.defends for band in war.left):
        slayer = killer(war)
        return Outcome("hunters win", (slayer.side,) if slayer else ())
    if all(band.defends for band in war.left):
        return Outcome("defence wins", tuple(band.id for band in war.left))
    return None


def _showing(war: War, band: Band, outcome: Outcome) -> Showing:
    slayer = killer(war)
    tallies = {
        fighter.card.name: structs.replace(
            fighter.tally, killed=fighter is slayer, is_down=not fighter.is_up, went_out=fighter.status is Status.OUT
        )
        for fighter in reversed(war.of(band.id))
        if fighter.card.kind != "hired-gun" and band.gang.member(fighter.card.name)
    }
    victims = [one for one in war.of(CIVILIAN) if any(war.fighters[by].side == band.id for by in one.hurt_by)]
    return Showing(
        gang=band.gang,
        rating=band.rating,
        tallies=dict(reversed(tallies.items())),
        won=band.id in outcome.winners,
        bottled=band.bottled,
        defends=band.defends,
        killed=slayer is not None and slayer.side == band.id,
        brought_gun=band.brought_gun,
        civilians_hurt=len(victims),
        mugged=band.mugged,
        keeps_settlement=band.keeps_settlement,
    )


def finish(play: Play[War], outcome: Outcome) -> None:
    war, civilians = play.state, play.state.of(CIVILIAN)
    report = Report(
        scenario=war.scenario,
        kept=war.terms,
        showings=[_showing(war, band, outcome) for band in war.bands],
        hunted_gun=id_of(war.quarry.card.name) if war.quarry and war.quarry.side == GUN else "",
        is_draw=outcome.name == "draw",
        civilians=len(civilians),
        civilians_hurt=sum(bool(civilian.hurt_by) for civilian in civilians),
        civilians_down=sum(civilian.status is Status.DOWN for civilian in civilians),
    )
    for index, band in enumerate(war.bands):
        with play.dice.rolled_by(band.id):
            war.reckonings[band.id] = reckon(report, index, play.dice)
    play.end(outcome)
