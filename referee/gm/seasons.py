"""A GM's acts on a season."""

from msgspec import structs
from sqlalchemy import select

from models.games import GameRow
from referee import mentions
from referee.campaigns import access
from referee.games.snapshots import Status
from referee.gm.acts import Act, GmTransaction
from referee.gm.results import take_back_game, take_back_table
from referee.names import find_name
from referee.seasons import fixtures
from referee.seasons.starting import start_season
from referee.seasons.stored import Notice, SeasonTransaction, find_season
from referee.workshop.shelf import find_game
from rules.catalog import games, seasons
from rules.core.errors import Illegal
from rules.core.rulings import Rewound
from rules.core.schemas import known_key
from rules.season.state import Contender, Fixture, Result, Round

_MOST_ITEMS = 3


class StartSeason(Act):
    game: str
    rounds: int | None
    days: int | None

    async def do(self, gm: GmTransaction) -> None:
        known_key(self.game, seasons(), "A season", "game")
        if await access.find_campaign(gm.session, gm.caller) is None:
            await access.enter_campaign(gm.referee, gm.session, gm.caller)
        campaign = await gm.campaign()
        await access.enrol(gm.session, campaign, gm.caller.user_id)
        started = await start_season(
            gm.referee, gm.session, campaign, gm.caller.channel_id, self.game, self.rounds, self.days
        )
        gm.log(f"started season {started.season.number}", "", f"{started.season.length} rounds")


class SeasonAct(Act):
    """An act on the campaign's latest season."""

    async def do(self, gm: GmTransaction) -> None:
        await gm.campaign()
        transaction = await SeasonTransaction.open(
            gm.referee, gm.session, await find_season(gm.session, gm.caller, None)
        )
        with transaction.rulebook.in_force():
            if not transaction.row.channel_id:
                transaction.row.channel_id = gm.caller.channel_id
                transaction.start_clock()
            await self.change(gm, transaction)
            await transaction.save()
        gm.stirs_season = True

    async def change(self, gm: GmTransaction, transaction: SeasonTransaction) -> None:
        raise NotImplementedError


def _require_going(transaction: SeasonTransaction) -> Round:
    if transaction.season.is_over:
        raise Illegal("That season is over. /season start begins another.")
    return transaction.season.round


class MoveSeason(SeasonAct):
    async def change(self, gm: GmTransaction, transaction: SeasonTransaction) -> None:
        round, row = _require_going(transaction), transaction.row
        row.channel_id = gm.caller.channel_id
        waiting = select(GameRow).where(GameRow.id.in_([one.game_id for one in row.fixtures]), GameRow.open_in < 0)
        numbers = {one.game_id: one.number for one in row.fixtures}
        for game in (await gm.session.scalars(waiting)).unique():
            game.parent_id = row.channel_id
            transaction.notices.append(Notice("game", numbers[game.id]))
        transaction.notices.append(Notice("choices" if round.fixtures is None else "fixtures", round.number))
        transaction.notices = list(dict.fromkeys(transaction.notices))
        gm.log("moved the season", "", mentions.channel(row.channel_id))


class AdvanceSeason(SeasonAct):
    only_choices: bool = False

    async def change(self, gm: GmTransaction, transaction: SeasonTransaction) -> None:
        round, row = _require_going(transaction), transaction.row
        if self.only_choices and round.fixtures is not None:
            raise Illegal("This round's choices are made already. Leave out only_choices to close the round.")
        row.choices_due, row.remind_at = gm.referee.now(), None
        if self.only_choices:
            gm.log(f"closed the choices of round {round.number} of the season")
        else:
            row.closes_at = row.choices_due
            gm.log(f"closed round {round.number} of the season")


class EndSeason(SeasonAct):
    async def change(self, gm: GmTransaction, transaction: SeasonTransaction) -> None:
        round, season = _require_going(transaction), transaction.season
        for fixture in round.fixtures or ():
            await _call_off(gm, transaction, fixture)
        season.is_over = season.is_called_off = True
        transaction.notices.clear()
        gm.ask(
            "Call the season off?",
            "It has no champion, and fixtures that are under way end with no result. Its front pages and careers stay.",
        )
        gm.log(f"called season {season.number} off", f"round {round.number}", "no champion")


async def _call_off(gm: GmTransaction, transaction: SeasonTransaction, fixture: Fixture) -> None:
    """End a fixture's game with no result, if it is still going."""
    if game_id := fixtures.game_id(transaction, fixture.id):
        game = await gm.game(game_id)
        if game.row.open_in is not None:
            game.end(Status.ABANDONED)
            await gm.changed(game)
        fixtures.mark_recorded(transaction, fixture.id, game.row.revision)


class AddNews(SeasonAct):
    item: str

    async def change(self, gm: GmTransaction, transaction: SeasonTransaction) -> None:
        round = _require_going(transaction)
        if len(round.items) >= _MOST_ITEMS:
            gm.ask("Replace the oldest item?", f"A front page has room for {_MOST_ITEMS} of yours.")
        round.items = [*round.items, " ".join(self.item.split())][-_MOST_ITEMS:]
        gm.log(f"added an item to the front page of round {round.number}")


class PutScenario(SeasonAct):
    """Puts a scenario in a round or, with no name, takes it out."""

    name: str | None
    round: int | None

    async def change(self, gm: GmTransaction, transaction: SeasonTransaction) -> None:
        now, season = _require_going(transaction), transaction.season
        first = now.number + (now.fixtures is not None)
        number = self.round or first
        if not first <= number <= season.length:
            rounds = f"Pick a round from {first} to {season.length}." if first <= season.length else "None is left."
            raise Illegal(f"A scenario can go only in a round whose fixtures are not set yet. {rounds}")
        if self.name is None:
            gm.log(f"took the scenario out of round {number}", season.scenarios.pop(number, "the usual"), "the usual")
            return
        game = await find_game(gm.session, transaction.campaign.id, self.name)
        kinds = {games()[name].kind for name in transaction.running.kind.scenarios}
        if game.kind not in kinds:
            played = " and ".join(sorted(kinds))
            raise Illegal(f"{game.name} is a scenario of {game.kind}, and this season plays {played}.")
        gm.log(f"put a scenario in round {number}", season.scenarios.get(number, "the usual"), game.name)
        gm.note = f"Each {game.kind} fixture of that round is played as it, if it has the seats."
        season.scenarios[number] = game.name


def _contender_named(transaction: SeasonTransaction, typed: str) -> Contender:
    """Find a contender by a mention of his player, or by his character's name."""
    for id, user_id in transaction.users.items():
        if typed.strip().replace("<@!", "<@") == f"<@{user_id}>":
            return transaction.season.contender(id)
    named = {one.name: one for one in transaction.season.contenders if one.name}
    return named[find_name(typed, named, "character in this season")]


def _fixture_of(transaction: SeasonTransaction, contender: Contender, number: int | None) -> tuple[Round, Fixture]:
    """Find a contender's fixture in that round, or else his latest."""
    for round in reversed(transaction.season.rounds):
        if number in (None, round.number) and (fixture := round.fixture_of(contender.id)):
            return round, fixture
    raise Illegal(f"{contender.name} has no fixture {f'in round {number}' if number else 'yet'}.")


class CorrectStandings(SeasonAct):
    who: str
    by: float

    async def change(self, gm: GmTransaction, transaction: SeasonTransaction) -> None:
        contender, round = _contender_named(transaction, self.who), transaction.season.round
        round.corrections[contender.id] = round.corrections.get(contender.id, 0) + self.by
        gm.log(f"corrected {contender.name}'s points in the season", "", f"{self.by:+g}")


class OverruleFixture(SeasonAct):
    """Says whether one contender won his fixture, and what he scored by it. The careers stay as the game left them."""

    who: str
    round: int | None
    has_won: bool
    points: float | None

    async def change(self, gm: GmTransaction, transaction: SeasonTransaction) -> None:
        contender = _contender_named(transaction, self.who)
        (round, fixture), id = _fixture_of(transaction, contender, self.round), contender.id
        before = fixture.result or Result()
        if fixture.result is None:
            gm.ask("Overrule a fixture that is under way?", "Its game ends here, and changes no career.")
        await _call_off(gm, transaction, fixture)
        result = structs.replace(before, is_ruling=True, winners=[one for one in before.winners if one != id])
        if self.has_won:
            # Whoever won with him keeps the win only if he had won already.
            result.winners = before.winners if id in before.winners else [id]
        result.points = before.points | ({} if self.points is None else {id: self.points})
        if result.winners != before.winners:
            result.stories, result.facts = Result().stories, {}
        transaction.running.record(fixture.id, result)
        was, now = (
            f"{'won' if id in one.winners else 'did not win'}, {one.points.get(id, 0):g}" for one in (before, result)
        )
        gm.log(f"overruled {contender.name}'s fixture of round {round.number}", was, now)


class ReplayFixture(SeasonAct):
    who: str
    overwrite: bool = False

    async def change(self, gm: GmTransaction, transaction: SeasonTransaction) -> None:
        contender = _contender_named(transaction, self.who)
        round, fixture = _fixture_of(transaction, contender, None)
        await _call_off(gm, transaction, fixture)
        deed, game_id = Rewound(fixture.scenario, gm.why), fixtures.game_id(transaction, fixture.id)
        if key := fixture.result and fixture.result.table_result:
            notes = await take_back_table(gm, transaction.campaign, key, deed, overwrite=self.overwrite)
        else:
            notes = await take_back_game(gm, transaction.campaign, game_id, deed, overwrite=self.overwrite)
        await transaction.load_club()
        await fixtures.reopen(transaction, fixture)
        gm.ask("Replay that fixture?", "What it gave is taken back, and it starts again with new dice.", *notes)
        gm.log(f"had {contender.name}'s fixture of round {round.number} played again")
