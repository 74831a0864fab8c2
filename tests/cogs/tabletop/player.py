"""A player at a real table, who works the newest card by its buttons, drop-downs and forms."""

from referee.ledger import reading
from tests.table import menus, words


class Player:
    def __init__(self, table, member):
        self.table = table
        self.member = member

    @property
    def card(self):
        return words(self.table.panel())

    @property
    def first_line(self):
        return self.card.splitlines()[0].strip("*")

    async def slash(self, command, **options):
        return await self.table.slash(self.member, command, **options)

    async def press(self, label, **typed):
        """Press a button, and fill in its form if anything is typed."""
        pressed = await self.table.press(self.member, label)
        return await self.member.submit_modal(pressed, typed) if typed else pressed

    async def type(self, dice):
        return await self.press("Type the", dice=dice)

    async def pick(self, menu, *labels):
        """Pick the items whose labels hold these words, from the drop-down whose placeholder starts so."""
        panel = self.table.panel()
        found = next(one for one in menus(panel) if one["placeholder"].startswith(menu))
        values = [next(item["value"] for item in found["options"] if label in item["label"]) for label in labels]
        return await self.member.select(panel, values, custom_id=found["custom_id"])

    async def sheet(self, kind):
        async with reading(self.table.referee, self.table.caller(self.member)) as ledger:
            return (await ledger.latest(kind)).sheet
