"""The cards and forms with which a GM changes a scenario from a phone."""

from collections.abc import Sequence

from referee.gm.workshop.drafts import Draft
from rules.cast.career import id_for
from rules.catalog import careers_in
from rules.core.maps import Map
from rules.core.play import TURN_LIMIT
from rules.core.scenario_edits import ForceSetting, force_settings
from rules.core.scenarios import LONGEST_BRIEFING, LONGEST_TITLE, MOST_MAPS
from views.card import Button, Card, Field, Form, Item, Menu
from views.markup import bullet, small
from views.render import MOST_ITEMS
from views.text import capital, listed

AS_USUAL = "*"


def back_to(draft: Draft) -> Button:
    return Button("Back", "gm.draft.show", (draft.id,))


def draft_card(draft: Draft) -> Card:
    scenario, settings = draft.game.scenario, force_settings(draft.game)
    forces = [f"{_words(setting).lower()}: {setting.value}" for setting in settings if setting.value is not None]
    sides = {one.name: one.side for one in scenario.cast}
    cast = [Item(str(id_for(name)), name, sides.get(name, "Not in it")) for name in draft.cast]
    saved_as = "a new scenario" if draft.is_copy else "a change to your scenario"
    return Card(
        [
            f"Draft: {scenario.title}",
            scenario.briefing,
            bullet(f"Map: {listed((draft.maps[name].title or name for name in scenario.maps), 'or')}"),
            bullet(f"Forces: {'; '.join(forces) or 'as usual'}"),
            *([bullet(f"Cast: {listed(f'{name} ({side})' for name, side in sides.items())}")] if sides else []),
            bullet(f"Turn limit: {scenario.turn_limit or 'as usual'}"),
            bullet(f"Reward for each winner: {_reward(draft) or 'none'}"),
            small(f"It will be saved as {saved_as}, {scenario.name}. A draft lasts an hour from its last change."),
        ],
        buttons=[
            Button("Name and briefing", "gm.draft.words", (draft.id,)),
            Button("Map", "gm.draft.maps", (draft.id,)),
            Button("Turn limit and reward", "gm.draft.stakes", (draft.id,), starts_row=True),
            Button("Try it and save", "gm.draft.try", (draft.id,), "primary", starts_row=True),
            Button("Cancel", "dismiss"),
        ],
        menus=[
            Menu(
                "Forces…",
                "gm.draft.force",
                (draft.id,),
                [Item(one.key, f"{_words(one)}: {one.value or 'as usual'}", one.description) for one in settings],
            ),
            *(
                Menu("More of the cast…" if at else "Cast…", "gm.draft.cast", (draft.id,), cast[at : at + MOST_ITEMS])
                for at in range(0, len(cast), MOST_ITEMS)
            ),
        ],
    )


def _words(setting: ForceSetting) -> str:
    return capital(setting.key.replace("extra ", "extra figures, ").replace("_", " "))


def _units(draft: Draft) -> tuple[str, str]:
    """Return the way that the game's money is written, and what its points are called. It may lack either."""
    careers = careers_in(draft.game)
    money = next((career.money_wording for career in careers if career.money_field), "")
    return money, next((career.score_name for career in careers if career.points_field), "")


def _reward(draft: Draft) -> str:
    reward, (money, points) = draft.game.scenario.reward, _units(draft)
    amounts = [(reward.money, money.format(reward.money)), (reward.points, f"{reward.points} {points}")]
    return listed(words for amount, words in amounts if amount)


def words_form(draft: Draft) -> Form:
    scenario = draft.game.scenario
    fields = [
        Field("title", "Name", scenario.title, LONGEST_TITLE),
        Field("briefing", "Briefing", scenario.briefing, LONGEST_BRIEFING, hint="What it is about, and who wins"),
    ]
    return Form("Name and briefing", "gm.draft.set-words", (draft.id,), fields)


def stakes_form(draft: Draft) -> Form:
    scenario, (money, points) = draft.game.scenario, _units(draft)
    numbers = [("turn_limit", "Turn limit", scenario.turn_limit, f"From 1 to {TURN_LIMIT}, or empty for the usual")]
    if money:
        numbers.append(("money", "Money for each winner", scenario.reward.money, "Empty for none"))
    if points:
        numbers.append(("points", f"{capital(points)} for each winner", scenario.reward.points, "Empty for none"))
    fields = [Field(key, label, str(value or ""), 12, hint, is_needed=False) for key, label, value, hint in numbers]
    return Form("Turn limit and reward", "gm.draft.set-stakes", (draft.id,), fields)


def maps_card(draft: Draft, maps: Sequence[Map]) -> Card:
    chosen = draft.game.scenario.maps
    shown = sorted(maps, key=lambda map: map.name not in chosen)[:MOST_ITEMS]
    return Card(
        ["Which map?", "These have all that the scenario needs. If you pick several, each game rolls for one."],
        buttons=[back_to(draft)],
        menus=[
            Menu(
                "Maps…",
                "gm.draft.set-maps",
                (draft.id,),
                [Item(map.name, map.title or map.name, map.name) for map in shown],
                most=MOST_MAPS,
            )
        ],
    )


def force_card(draft: Draft, setting: ForceSetting) -> Card:
    items = [Item(AS_USUAL, "As usual"), *(Item(choice, capital(choice)) for choice in setting.choices)]
    about = [f"{capital(setting.description.removeprefix('GM: '))}."] if setting.description else []
    return Card(
        [f"{_words(setting)}: {setting.value or 'as usual'}", *about],
        buttons=[back_to(draft)],
        menus=[Menu("Change it to…", "gm.draft.set-force", (draft.id, setting.key), items)],
    )


def side_card(draft: Draft, name: str) -> Card:
    sides = dict.fromkeys(seat.side for seat in draft.game.roles({}))
    sides |= dict.fromkeys(draft.game.unseated_sides())
    items = [*(Item(side, capital(side)) for side in sides), Item(AS_USUAL, "None: leave this character out")]
    return Card(
        [f"Which side is {name} on?", "The character is one more figure, who comes on as soon as that side is there."],
        buttons=[back_to(draft)],
        menus=[Menu("Side…", "gm.draft.set-cast", (draft.id, id_for(name)), items)],
    )
