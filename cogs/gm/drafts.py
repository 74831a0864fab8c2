"""Copies and changes a scenario with buttons and forms alone."""

from collections.abc import Callable
from functools import partial

from cogs import forms, replies
from cogs.actions import action
from cogs.progress import showing_progress
from cogs.replies import Interaction, context
from referee.gm.workshop import drafts, uploads
from referee.gm.workshop.drafts import Draft
from referee.slices import in_slices
from rules.cast.career import id_for
from rules.core import scenario_edits as edits
from rules.core.errors import Illegal
from views.gm.probe import ViewProbe
from views.workshop import drafts as cards
from views.workshop.cards import offer_card


async def _change(interaction: Interaction, draft_id: int, edit: Callable[[Draft], str]) -> None:
    await replies.aside(interaction, cards.draft_card(await drafts.change(*context(interaction), draft_id, edit)))


def _setting(draft: Draft, key: str) -> edits.ForceSetting:
    for setting in edits.force_settings(draft.game):
        if setting.key == key:
            return setting
    raise Illegal("This scenario has no such setting. Pick one from the list.")


def _cast_name(draft: Draft, name_id: int) -> str:
    """Return the name that a control stands for. It carries a number, since a name may not fit in it."""
    for name in draft.cast:
        if id_for(name) == name_id:
            return name
    raise Illegal("That character is no longer in the cast. Pick one from the list.")


def _number(typed: str) -> int | str:
    """Return plain digits as a number. Anything else is for the scenario's reader to understand or refuse."""
    return int(typed) if typed.isdecimal() else typed


class DraftTools:
    @action("gm.draft.copy")
    async def copy_scenario(self, interaction: Interaction, scenario: str) -> None:
        draft = await drafts.begin(*context(interaction), scenario, is_copy=True)
        await replies.aside(interaction, cards.draft_card(draft))

    @action("gm.draft.change")
    async def change_scenario(self, interaction: Interaction, scenario: str) -> None:
        draft = await drafts.begin(*context(interaction), scenario, is_copy=False)
        await replies.aside(interaction, cards.draft_card(draft))

    @action("gm.draft.show")
    async def show_draft(self, interaction: Interaction, draft_id: int) -> None:
        await replies.aside(interaction, cards.draft_card(await drafts.find(*context(interaction), draft_id)))

    @action("gm.draft.words", opens_form=True)
    async def ask_words(self, interaction: Interaction, draft_id: int) -> None:
        await forms.show(interaction, cards.words_form(await drafts.find(*context(interaction), draft_id)))

    @action("gm.draft.set-words")
    async def set_words(self, interaction: Interaction, draft_id: int) -> None:
        words = {key: text for key, text in forms.typed(interaction).items() if text and key in ("title", "briefing")}
        await _change(interaction, draft_id, lambda draft: edits.with_keys(draft.source, **words))

    @action("gm.draft.stakes", opens_form=True)
    async def ask_stakes(self, interaction: Interaction, draft_id: int) -> None:
        await forms.show(interaction, cards.stakes_form(await drafts.find(*context(interaction), draft_id)))

    @action("gm.draft.set-stakes")
    async def set_stakes(self, interaction: Interaction, draft_id: int) -> None:
        numbers = {key: _number(text) for key, text in forms.typed(interaction).items() if text}
        turn_limit = numbers.pop("turn_limit", None)
        await _change(
            interaction, draft_id, lambda draft: edits.with_keys(draft.source, turn_limit=turn_limit, reward=numbers)
        )

    @action("gm.draft.maps")
    async def ask_maps(self, interaction: Interaction, draft_id: int) -> None:
        draft = await drafts.find(*context(interaction), draft_id)
        await replies.aside(interaction, cards.maps_card(draft, await drafts.maps_that_fit(draft)))

    @action("gm.draft.set-maps")
    async def set_maps(self, interaction: Interaction, draft_id: int, *maps: str) -> None:
        await _change(interaction, draft_id, lambda draft: edits.with_maps(draft.source, draft.game, maps))

    @action("gm.draft.force")
    async def ask_force(self, interaction: Interaction, draft_id: int, key: str) -> None:
        draft = await drafts.find(*context(interaction), draft_id)
        await replies.aside(interaction, cards.force_card(draft, _setting(draft, key)))

    @action("gm.draft.set-force")
    async def set_force(self, interaction: Interaction, draft_id: int, key: str, value: str) -> None:
        def edit(draft: Draft) -> str:
            chosen = value if value in _setting(draft, key).choices else None
            return edits.with_force(draft.source, draft.game, key, chosen)

        await _change(interaction, draft_id, edit)

    @action("gm.draft.cast")
    async def ask_side(self, interaction: Interaction, draft_id: int, name_id: int) -> None:
        draft = await drafts.find(*context(interaction), draft_id)
        await replies.aside(interaction, cards.side_card(draft, _cast_name(draft, name_id)))

    @action("gm.draft.set-cast")
    async def set_side(self, interaction: Interaction, draft_id: int, name_id: int, side: str) -> None:
        def edit(draft: Draft) -> str:
            chosen = None if side == cards.AS_USUAL else side
            return edits.with_cast_member(draft.source, draft.game, _cast_name(draft, name_id), chosen)

        await _change(interaction, draft_id, edit)

    @action("gm.draft.try")
    async def try_draft(self, interaction: Interaction, draft_id: int) -> None:
        draft = await drafts.find(*context(interaction), draft_id)
        async with showing_progress(interaction):
            offer = await uploads.offer_scenario(
                *context(interaction), None, draft.game.name, draft.source, ViewProbe()
            )
        await replies.aside(interaction, await in_slices(partial(offer_card, offer, cards.back_to(draft))))
