"""An officer's sheet, and the lines of his history."""

from collections.abc import Sequence

from rules.riot import career, verdict
from rules.riot.career import Officer
from views.card import Picture
from views.drawing import charts
from views.narration import narrate
from views.presenter import SheetPresenter
from views.riot.wording import MOOD_NAMES
from views.text import capital, count, listed

_WHAT_HE_DID = {
    verdict.WENT_HOME.name: "Faced down {} without a riot",
    verdict.BROKEN.name: "Broke {} without a death",
    verdict.BLOODY.name: "Broke {}, with loss of life",
    verdict.GATES_HELD.name: "Held the gates against {} without a death",
    verdict.HELD_WITH_DEATHS.name: "Held the gates against {}, with loss of life",
    verdict.TOO_MANY.name: "Lost the gates to {}",
    verdict.RELIEVED.name: "Was relieved for the force used on {}",
    verdict.GOT_THROUGH.name: "Failed to stop {}",
    verdict.OVERRUN.name: "Was overrun facing {}",
}
_FATES = {"killed": "Killed in the line of duty.", "retired": "He has handed in his badge."}


class OfficerSheet(SheetPresenter[Officer]):
    career = "officer"

    def lines(self, sheet: Officer) -> list[str]:
        force = f"{sheet.injured} hurt, {sheet.killed} killed, {sheet.unprovoked} of them unprovoked"
        return [
            f"{sheet.name} · police officer",
            *([_FATES.get(sheet.fate, f"{capital(sheet.fate)}.")] if sheet.fate else []),
            f"Rep {sheet.rep} · merit {sheet.merit}".replace("-", "−"),
            f"Mobs: {sheet.riots} faced, {sheet.mobs_broken} broken, {sheet.without_deaths} without a death",
            f"Watches: {sheet.watches} stood, {sheet.got_past} got past",
            f"Arrests: {sheet.arrests}",
            f"Casualties caused: {force if sheet.injured or sheet.killed else 'none'}",
        ]

    def picture(self, sheet: Officer, scores: Sequence[float]) -> Picture | None:
        return charts.line("Merit", scores, stepped=True).picture("merit.png") if len(scores) > 2 else None


@narrate.register
def _stood_watch(event: career.StoodWatch) -> str:
    facts = [f"{event.past or 'nobody'} got past"]
    if event.turned_back:
        facts.append(count(event.turned_back, "was turned back", "were turned back"))
    if event.arrests:
        facts.append(count(event.arrests, "was arrested", "were arrested"))
    return f"{'Stood' if event.finished else 'Was overrun on'} a quarantine watch: {listed(facts)}."


@narrate.register
def _faced_mob(event: career.FacedMob) -> str:
    mood = MOOD_NAMES[event.mood]
    mob = f"{'an' if mood[0] in 'AEIOU' else 'a'} {mood} mob of {event.size}"
    did = _WHAT_HE_DID.get(event.outcome, "Stood off {} to a draw").format(mob)
    also = {
        "used tear gas": event.used_gas,
        f"made {count(event.arrests, 'arrest')}": event.arrests,
        "struck before it could go home": event.struck_unwarned,
    }
    how = listed(words for words, applies in also.items() if applies)
    return f"{did}. {capital(how)}." if how else f"{did}."


@narrate.register
def _used_force(event: career.UsedForce) -> str:
    parts = []
    for killed, word in ((True, "killed"), (False, "hurt")):
        if victims := [victim for victim in event.victims if victim.killed is killed]:
            unprovoked = sum(not victim.provoked for victim in victims)
            parts.append(f"{len(victims)} {word} ({unprovoked or 'none'} unprovoked)")
    return f"Answered for the use of force: {listed(parts)}."


@narrate.register
def _lost_rep(event: career.LostRep) -> str:
    return f"Cheated death, and is now Rep {event.rep}."


@narrate.register
def _fell(event: career.Fell) -> str:
    return "Was killed in the line of duty."


@narrate.register
def _handed_in_badge(event: career.HandedInBadge) -> str:
    return "Handed in his badge."
