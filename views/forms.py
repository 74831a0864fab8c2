"""Turns a form into a Discord modal."""

import discord
from discord import ui

from views.card import Form
from views.render import custom_id_of
from views.text import clip

_LONGEST_LABEL = 45
_LONGEST_ON_ONE_LINE = 100


def render_form(form: Form) -> ui.Modal:
    modal = ui.Modal(title=clip(form.title, _LONGEST_LABEL), custom_id=custom_id_of(form))
    for field in form.fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.key,
            style=discord.TextStyle.short if field.longest <= _LONGEST_ON_ONE_LINE else discord.TextStyle.paragraph,
            default=field.value or None,
            required=field.is_needed,
            max_length=field.longest,
        )
        modal.add_item(ui.Label(text=clip(field.label, _LONGEST_LABEL), description=field.hint or None, component=box))
    # discord.py would keep a running modal in memory. Its answer finds its handler by custom id instead.
    modal.stop()
    return modal
