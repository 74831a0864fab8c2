"""A club that plays a season by its buttons."""

from referee.seasons import stored
from tests.table import buttons, reply, words

DAY = 24 * 60 * 60


class Club:
    def __init__(self, table):
        self.table = table

    async def start(self, *members, game="gangsters", **options):
        """The first member is the GM."""
        await self.table.slash(members[0], "campaign create", name="Winter")
        for member in members[1:]:
            await self.table.slash(member, "campaign join")
        return await self.table.slash(members[0], "season start", game=game, **options)

    async def shown(self):
        return await stored.look(self.table.referee, self.table.caller(self.table.boss))

    async def season(self):
        return (await self.shown()).season

    def posts(self, text=""):
        """The public messages of the season's channel that have these words."""
        public = [message for message in self.table.channel.history() if not message.flags.ephemeral]
        return [message for message in public if text in words(message)]

    def post_with(self, label):
        return next(one for one in reversed(self.posts()) if any(each["label"] == label for each in buttons(one)))

    async def card(self, member):
        """Open his private card from the round's post."""
        return reply(await self.table.press(member, "Make my choice", self.post_with("Make my choice")))

    def own_card(self, member):
        return [message for message in self.table.channel.history(viewer=member) if message.flags.ephemeral][-1]

    async def choose(self, member, *picks):
        """Make these picks, by the start of their labels, and confirm."""
        await self.card(member)
        for pick in picks:
            await self.table.pick(member, pick, self.own_card(member))
        await self.table.press(member, "Confirm", self.own_card(member))

    async def fixture_of(self, member):
        shown = await self.shown()
        return shown.season.round.fixture_of(shown.contender_of(member.id).id)

    async def thread_of(self, member):
        channel_id = (await self.shown()).channels[(await self.fixture_of(member)).id]
        return next(thread for thread in self.table.channel.threads if thread.id == channel_id)

    async def stop_waiting(self):
        """Have the bot make the missing choices."""
        await self.table.slash(self.table.boss, "season advance", only_choices=True)

    async def advance(self, member=None):
        return await self.table.slash(member or self.table.boss, "season advance")
