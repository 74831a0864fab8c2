"""The form on which a real table enters its result, and the review before it is saved."""

from collections.abc import Callable, Iterable, Sequence

from referee.trackers import Tracker
from rules.gangwar.gang import famous
from rules.gangwar.report import Report, Showing, Tally
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.table_result import ATTACK, DEFENCE, DRAW, NOBODY, TableResult
from rules.gangwar.values import ARMOURY
from views.card import Button, Card, Item, Menu
from views.gangwar.deeds import summary
from views.gangwar.looks import short
from views.gangwar.results import gang_menu
from views.markup import bold, bullet, joined, mention, small
from views.render import MOST_ITEMS
from views.text import clip, count, listed

_LONGEST_SUMMARY = 420
_REWARD_STANDING = (SpecialRule.HUNTED_GUN, SpecialRule.ALLIED_DEFENCE, SpecialRule.CIVILIANS)


def _or_nobody(items: Sequence[Item], nobody: str) -> list[Item]:
    """Add an item that means nobody, since a menu's choice cannot be emptied."""
    return [*items, Item(NOBODY, nobody)]


def _numbers(words: str, chosen: int, most: int) -> list[Item]:
    return [
        Item(str(number), f"{words}: {number}", chosen=0 < number == chosen)
        for number in range(min(most + 1, MOST_ITEMS))
    ]


def _winners(report: Report) -> list[Item]:
    gangs = [(str(index), short(one.gang.name)) for index, one in enumerate(report.showings) if not one.defends]
    if report.terms.has(SpecialRule.ALLIED_DEFENCE):
        items = [Item(DEFENCE, "The defenders won"), Item(ATTACK, "The attackers won")]
    elif report.terms.has(SpecialRule.HUNTED_GUN):
        items = [Item(key, f"{name} took him down, and the defence lost") for key, name in gangs]
        items.append(Item(DEFENCE, "The defence won: every attacker bottled"))
    else:
        won = "got the body" if report.terms.has(SpecialRule.RUNAWAY) else "won"
        items = [Item(key, f"{name} {won}") for key, name in gangs]
    return [*items, Item(DRAW, "A draw")]


def _facts(showing: Showing) -> str:
    tallies = showing.tallies.values()
    wounds, out = sum(one.wounds + one.giant_wounds for one in tallies), sum(one.went_out for one in tallies)
    facts = {"won": showing.won, "defended": showing.defends, "bottled": showing.bottled}
    true = [fact for fact, holds in facts.items() if holds]
    return ", ".join([*true, f"dealt {count(wounds, 'wound')}", f"{out or 'nobody'} out"])


def form_card(tracker: Tracker[TableResult]) -> Card:
    entry, report = tracker.data, tracker.data.report

    def ask(question: str, placeholder: str, items: Sequence[Item], most: int = 1) -> Menu:
        return Menu(placeholder, "result.answer", (tracker.id, question), items, most)

    def gangs(question: str, words: str) -> list[Item]:
        return [
            Item(str(index), f"{short(one.gang.name)} {words}", chosen=getattr(one, question))
            for index, one in enumerate(report.showings)
        ]

    menus = []
    if report.terms.has(SpecialRule.HUNTED_GUN):
        guns = [
            Item(gun, f"Hunted: {famous(gun).name}", chosen=gun == report.hunted_gun) for gun in ARMOURY().hired_guns
        ]
        menus.append(ask("gun", "Who was hunted?", guns[:MOST_ITEMS]))
        menus.append(ask("defends", "Who defended him?", _or_nobody(gangs("defends", "defended"), "Nobody defended")))
    elif report.terms.has(SpecialRule.ALLIED_DEFENCE):
        menus.append(ask("defends", "Which two defended?", gangs("defends", "defended"), 2))
    menus.append(
        ask("winner", "Who won?", [one._replace(chosen=one.value == entry.winner) for one in _winners(report)])
    )
    menus.append(ask("bottled", "Who bottled?", _or_nobody(gangs("bottled", "bottled"), "Nobody bottled"), MOST_ITEMS))
    if report.terms.has(SpecialRule.CIVILIANS):
        hurt = _numbers("Civilians hurt in all", report.civilians_hurt, report.civilians)
        menus.append(ask("hurt", "Civilians hurt in all, if not the gangs' sum", hurt))
    pages = [Item(str(index), one.gang.name) for index, one in enumerate(report.showings)]
    return Card(
        [
            f"{report.terms.title}: enter the result",
            *(bullet(f"{short(one.gang.name)} ({one.rating:,}): {_facts(one)}") for one in report.showings),
            "Pick who won, and mark what each gang's fighters did. You see the outcome before anything is saved.",
            *([small("It counts as a season’s fixture.")] if entry.fixture else []),
        ],
        buttons=[
            Button("Work it out", "result.review", (tracker.id,), "primary"),
            Button("Discard", "result.discard", (tracker.id,), "danger"),
        ],
        menus=[*menus, Menu("Mark a gang's wounds and losses…", "result.gang", (tracker.id,), pages)],
    )


def _did(tally: Tally, runaway: str) -> str:
    deeds = {
        f"dealt {count(tally.wounds, 'wound')}": tally.wounds,
        f"{count(tally.giant_wounds, 'wound')} on the hired gun": tally.giant_wounds,
        f"downed {count(tally.civilians, 'civilian')}": tally.civilians,
        f"took out {runaway}": tally.killed,
        "carried him off": tally.carried,
        "went out": tally.went_out,
        "ended down": tally.is_down and not tally.went_out,
    }
    return ", ".join(deed for deed, happened in deeds.items() if happened)


def gang_card(tracker: Tracker[TableResult], gang: int) -> Card:
    report = tracker.data.report
    showing, runaway = report.showings[gang], report.terms.runaway
    names = [member.name for member in showing.gang.fit]

    def ask(question: str, placeholder: str, items: Sequence[Item], most: int = 1) -> Menu:
        return Menu(placeholder, "result.mark", (tracker.id, gang, question), items, most)

    def came(label: Callable[[str, Tally], Item]) -> list[Item]:
        return [label(name, tally)._replace(value=str(names.index(name))) for name, tally in showing.tallies.items()]

    def adding(question: str, placeholder: str) -> Menu:
        items = came(lambda name, tally: Item("", name, f"{getattr(tally, question)} so far"))
        return ask(question, placeholder, items, MOST_ITEMS)

    def ticking(question: str, words: str, most: int = MOST_ITEMS) -> Menu:
        items = came(lambda name, tally: Item("", f"{name} {words}", chosen=getattr(tally, question)))
        return ask(question, f"Who {words}?", _or_nobody(items, "Nobody"), most)

    menus = [adding("wounds", "Add a wound dealt by…"), ticking("went_out", "went out")]
    if any(map(report.terms.has, _REWARD_STANDING)):
        menus.append(ticking("is_down", "was down at the end"))
    if report.terms.has(SpecialRule.HUNTED_GUN) and not showing.defends:
        menus.append(adding("giant_wounds", "Add a wound on the hired gun by…"))
    elif report.terms.has(SpecialRule.RUNAWAY):
        menus += [ticking("killed", f"took out {runaway}", 1), ticking("carried", "carried him off", 1)]
    if report.terms.has(SpecialRule.SETTLEMENT) and showing.gang.outlawed:
        keep = Item("keep", "They keep the settlement", chosen=showing.keeps_settlement)
        menus.append(ask("keeps_settlement", "If they won: loot it, or keep it?", _or_nobody([keep], "They loot it")))
    if report.terms.has(SpecialRule.CIVILIANS):
        hurt = _numbers("Civilians they hurt", showing.civilians_hurt, report.civilians)
        menus += [
            adding("civilians", "Add a civilian downed by…"),
            ask("civilians_hurt", "Civilians they hurt, if more than they downed", hurt),
            ask("mugged", "Civilians they mugged", _numbers("Civilians mugged", showing.mugged, report.civilians)),
        ]
    home = [Item(str(at), f"{name} stayed home", chosen=name not in showing.tallies) for at, name in enumerate(names)]
    did = {name: _did(tally, runaway) for name, tally in showing.tallies.items()}
    deeds: list[str] = [bullet(f"{name}: {what}") for name, what in did.items() if what]
    return Card(
        [f"{showing.gang.name}: who did what", *(deeds or ["Nothing is marked yet."])],
        buttons=[
            Button("Done", "result.form", (tracker.id,), "primary"),
            Button("Clear this gang", "result.mark", (tracker.id, gang, "clear")),
        ],
        menus=[*menus, ask("home", "Who stayed home?", _or_nobody(home, "Nobody"), MOST_ITEMS)],
    )


def _summaries(entry: TableResult) -> Iterable[str]:
    for reckoning in entry.reckonings:
        yield bullet(joined(bold(short(reckoning.gang)), " ", clip(summary(reckoning), _LONGEST_SUMMARY)))


def review_card(tracker: Tracker[TableResult]) -> Card:
    entry = tracker.data
    waiting = [player for player in entry.players if player and player not in entry.agreed]
    mentions = [part for player in waiting for part in (" ", mention(player))]
    footer: list[str] = [
        joined("Nothing is saved until a GM confirms, or every player has. Still to confirm:", *mentions)
    ]
    if entry.times_rolled > 1:
        footer.append(small(f"The result was changed, so these dice have been rolled {entry.times_rolled} times."))
    reckonings = {str(index): reckoning for index, reckoning in enumerate(entry.reckonings)}
    return Card(
        [f"{entry.report.terms.title}: check the result", *_summaries(entry)],
        footer=footer,
        buttons=[
            Button("Confirm", "result.confirm", (tracker.id, entry.times_rolled), "primary"),
            Button("Change it", "result.form", (tracker.id,)),
        ],
        menus=[gang_menu(reckonings, "result.account", tracker.id)],
    )


def saved_card(entry: TableResult, key: str) -> Card:
    winners = listed(short(one.gang) for one in entry.reckonings if one.result == "won")
    return Card(
        [f"{entry.report.terms.title} is saved{f': {winners} won' if winners else ''}", *_summaries(entry)],
        buttons=[
            Button("Trading post", "gang.shop", style="primary"),
            Button("Take back (GM)", "gm.result", (key,), "danger"),
        ],
    )
