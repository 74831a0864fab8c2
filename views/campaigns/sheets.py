"""Any character's sheet as a card."""

from collections.abc import Sequence

from referee.campaigns.characters import Character
from views.card import Button, Card
from views.markup import joined, mention, small
from views.presenter import sheet_presenters


def sheet_card(character: Character, scores: Sequence[float] = (), buttons: Sequence[Button] = ()) -> Card:
    presenter = sheet_presenters()[character.kind]
    player = [small(joined("Played by ", mention(character.user_id)))] if character.user_id else []
    return Card(
        [*presenter.lines(character.sheet), *player], presenter.picture(character.sheet, scores), buttons=buttons
    )
