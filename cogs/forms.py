"""Opens a form, and reads what was typed into it."""

from typing import Any

from cogs.replies import Interaction
from views.card import Form
from views.forms import render_form


async def show(interaction: Interaction, form: Form) -> None:
    """Answer a click with a form. Its handler must be marked `@action(name, opens_form=True)`."""
    await interaction.response.send_modal(render_form(form))


def typed(interaction: Interaction) -> dict[str, str]:
    """Return what was typed into each field of the form that was sent, by the field's key."""
    data: dict[str, Any] = dict(interaction.data or {})
    boxes = [labelled.get("component", {}) for labelled in data.get("components", ())]
    return {box["custom_id"]: (box.get("value") or "").strip() for box in boxes if "custom_id" in box}
