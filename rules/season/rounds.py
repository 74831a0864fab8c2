"""Takes a season through its rounds: the choices, the fixtures, their results and the close."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from msgspec import structs

from rules.core import saves
from rules.core.dice import Dice, Roll, seeded
from rules.core.errors import Illegal
from rules.core.saves import NamedList
from rules.season.club import Club
from rules.season.kind import Played, Question, SeasonKind, Situation
from rules.season.shots import deciding_shot
from rules.season.standings import standings
from rules.season.state import Contender, Fixture, Pick, Result, Round, Season
from rules.season.values import FINALE, MOST_CONTENDERS, MOST_PLAYERS, ROUNDS


class SeasonRunner:
    """Applies choices and results to a season and to its players' characters, changing both in place.

    Each step has dice of its own, drawn from the season's secret. So a suggestion is the same each time that it is
    shown, and a round that is closed again changes only by what was corrected.
    """

    def __init__(self, kind: SeasonKind[Any], season: Season, club: Club, secret: str) -> None:
        self.kind = kind
        self.season = season
        self.club = club
        self._secret = secret

    def with_season(self, season: Season) -> "SeasonRunner":
        """Return the same club and dice with another copy of the season, such as one of an earlier round."""
        return SeasonRunner(self.kind, season, self.club, self._secret)

    def dice(self, *purpose: object) -> Dice:
        return seeded(self._secret, *purpose)

    def situation(self, round: Round | None = None) -> Situation[Any]:
        round = round or self.season.round
        world = saves.load(round.world, self.kind.world_type)
        self.kind.admit(world, round, self.dice("admit", round.number))
        return Situation(self.season, round, world, self.club)

    def world_now(self) -> Any:
        """Return the world as the present round found it, or as the season left it."""
        is_after = self.season.round.is_closed
        return saves.load(self.season.world, self.kind.world_type) if is_after else self.situation().world

    @property
    def people(self) -> list[Contender]:
        """List the people who are not sitting out."""
        return [one for one in self.season.contenders if one.is_person and not one.sits_out]

    def enrol(self, career: str = "", rival: int = 0) -> Contender:
        """Add a contender, level with the last. He plays once `seat` or `open_round` has put him in a round."""
        if not rival:
            self._require_room()
            if len(self.season.contenders) >= MOST_CONTENDERS:
                raise Illegal(f"This season has had {MOST_CONTENDERS} contenders, which is its limit.")
        closed = sum(round.is_closed for round in self.season.rounds)
        last = min((points for _, points in standings(self.season, closed)), default=0)
        id = len(self.season.contenders) + 1
        contender = Contender(id=id, career=career or self.kind.careers[0], rival=rival, head_start=last)
        self.season.contenders.append(contender)
        return contender

    def _require_room(self) -> None:
        if len(self.people) >= MOST_PLAYERS:
            raise Illegal(f"This season has its {MOST_PLAYERS} players. A place comes free when one of them sits out.")

    def come_back(self, contender: Contender) -> None:
        if contender.sits_out:
            self._require_room()
        contender.sits_out, contender.idle_rounds = False, 0

    def rivals(self) -> list[Contender]:
        """List the bot's rivals for the people who are playing, and enrol any that are new."""
        found, wanted = [], self.kind.rivals(self.people)
        for at, career in enumerate(wanted):
            rival = wanted[: at + 1].count(career)
            known = (one for one in self.season.contenders if (one.career, one.rival) == (career, rival))
            found.append(next(known, None) or self.enrol(career, rival))
        return found

    def open_round(self) -> None:
        season, number = self.season, len(self.season.rounds) + 1
        world = season.world or saves.save(self.kind.begin(self.dice("begin"))).decode()
        season.rounds.append(Round(number=number, world=world, times=FINALE().times if number == season.length else 1))
        self.seat()

    def seat(self) -> None:
        """Put everyone who is playing into the round, with a character, and make the rivals' choices."""
        round, playing = self.season.round, [*self.people, *self.rivals()]
        newcomers = [one for one in playing if one.id not in round.names]
        for one in self.season.contenders:
            if one not in playing:
                round.unseat(one.id)
        round.names |= {one.id: one.name for one in newcomers}
        self._prepare(newcomers)
        for rival in playing:
            if not rival.is_person and rival.id not in round.ready:
                self.confirm(rival)

    def careers_open_to(self, contender: Contender) -> list[str]:
        """List the other careers that a player can still change to, which he may until his first fixtures are set."""
        has_played = any(contender.id in round.names and round.fixtures is not None for round in self.season.rounds)
        is_settled = has_played or self.season.round.fixtures is not None
        return [] if is_settled else [career for career in self.kind.careers if career != contender.career]

    def _prepare(self, contenders: Iterable[Contender]) -> None:
        round = self.season.round
        situation = self.situation()
        for contender in contenders:
            dice = self.dice("prepare", round.number, contender.id)
            self.kind.prepare(situation, contender, dice)
            life = self.club.muster(contender, dice)
            contender.name = round.names[contender.id] = life.sheet.name
            round.lives[contender.id] = self.club.lives[contender.id].index(life)

    def questions(self, contender: Contender) -> list[tuple[Question, Pick]]:
        """List a contender's questions, each with his pick, or else with the one that is suggested."""
        round = self.season.round
        his = round.picks.get(contender.id, NamedList()).items
        answers = NamedList[Pick]()
        situation = self.situation(structs.replace(round, picks={contender.id: answers}))
        asked = []
        for question in self.kind.questions(situation, contender):
            pick = next((pick for pick in his if pick in question.picks), None)
            dice = self.dice("suggest", round.number, contender.id, question.id)
            answers.items.append(pick or self.kind.suggest(situation, contender, question, dice))
            asked.append((question, answers.items[-1]))
        return asked

    def choose(self, contender: Contender, key: str) -> None:
        """Take one pick. His choices are not made until he confirms them."""
        self._require_choosing(contender)
        offered = (pick for question, _ in self.questions(contender) for pick in question.picks)
        if (pick := next((pick for pick in offered if pick.key == key), None)) is None:
            raise Illegal("That choice is not open to you now. Pick one from the card.")
        round = self.season.round
        kept = [one for one in round.picks.get(contender.id, NamedList()).items if one.question != pick.question]
        round.picks[contender.id] = NamedList([*kept, pick])
        round.ready = [id for id in round.ready if id != contender.id]

    def confirm(self, contender: Contender) -> None:
        self._require_choosing(contender)
        round = self.season.round
        round.picks[contender.id] = NamedList(pick for _, pick in self.questions(contender))
        round.ready = list(dict.fromkeys([*round.ready, contender.id]))

    def _require_choosing(self, contender: Contender) -> None:
        if self.season.is_over or self.season.round.fixtures is not None:
            raise Illegal("This round's choices have been made. /season show gives your fixture.")
        if contender.id not in self.season.round.names:
            raise Illegal("You are sitting out. Come back in first.")

    def note_present(self, contenders: Iterable[int], round: Round | None = None) -> None:
        round = round or self.season.round
        round.present = sorted({*round.present, *contenders})

    def is_everyone_ready(self, away: Collection[int] = ()) -> bool:
        """Tell whether the fixtures can be set early. With no person there, the round waits for one to come back."""
        round = self.season.round
        people = [id for id in round.names if self.season.contender(id).is_person and id not in away]
        return bool(people) and all(id in round.ready for id in people)

    def set_fixtures(self) -> list[Fixture]:
        """Make any choice that is missing, and set the round's games."""
        round = self.season.round
        playing = self.situation().playing
        # A character may have died, or been corrected, since the round opened.
        self._prepare(playing)
        for contender in playing:
            self.confirm(contender)
        fixtures = self.kind.fixtures(self.situation(), self.dice("fixtures", round.number))
        for id, fixture in enumerate(fixtures, len(self.season.fixtures) + 1):
            fixture.id = id
        round.fixtures = fixtures
        return fixtures

    def report(self, fixture_id: int, played: Played, rolls: Mapping[int, Sequence[Roll]]) -> Result:
        """Work out a fixture's result, given the dice that each contender's side rolled."""
        round, fixture = self.season.fixture(fixture_id)
        result = self.kind.report(self.situation(round), fixture, played)
        if played.events and (shot := deciding_shot(played.events, played.state.outcome.winners, fixture.place)):
            result.stories.items.append(shot)
        for contender, his in rolls.items():
            faces = [face for roll in his if roll.sides == 6 for face in roll.faces]
            result.sixes[contender] = faces.count(6), len(faces)
        return result

    def record(self, fixture_id: int, result: Result | None) -> None:
        """Give a fixture its result, or with None take that back. A round that was closed is worked out again."""
        round, fixture = self.season.fixture(fixture_id)
        fixture.result = result
        if round.is_closed:
            self._follow_up(round)
            for each in self.season.rounds[round.number - 1 :]:
                each.world = each.world if each is round else self.season.world
                if each.is_closed:
                    self._change_world(each)

    def _follow_up(self, round: Round) -> None:
        for fixture, result in round.results:
            if not result.is_followed_up:
                self.kind.follow_up(self.situation(round), fixture, result, self.dice("follow up", fixture.id))
                result.is_followed_up = True
            for story in result.stories.items:
                story.fixture = fixture.id

    def _change_world(self, round: Round) -> None:
        world = self.situation(round).world
        closing = self.kind.close(Situation(self.season, round, world, Club({})), self.dice("close", round.number))
        round.points, round.stories = closing.points, NamedList(closing.stories)
        self.season.world, self.season.is_lost = saves.save(world).decode(), self.kind.is_lost(world)

    def close_round(self) -> None:
        """Close a round whose fixtures are done. Unless that ends the season, `open_round` comes next."""
        season, round = self.season, self.season.round
        self._follow_up(round)
        self._change_world(round)
        round.is_closed = True
        for person in self.people:
            if person.id in round.names:
                person.idle_rounds = 0 if person.id in round.present else person.idle_rounds + 1
                person.sits_out = person.idle_rounds >= ROUNDS().idle_rounds
        season.is_over = season.is_lost or round.number == season.length


def winners_of(fixture: Fixture, state: Any) -> list[int]:
    """List the contenders whose side won a finished game."""
    sides = {seat.id: seat.side for seat in state.seats}
    return list(dict.fromkeys(id for seat, id in fixture.seats.items() if sides.get(seat) in state.outcome.winners))


def rolls_of(fixture: Fixture, state: Any, rolls: Sequence[Roll]) -> dict[int, list[Roll]]:
    """Share a game's rolls out among the contenders, by side."""
    sides = {seat.id: seat.side for seat in state.seats}
    return {id: [roll for roll in rolls if roll.by == sides.get(seat)] for seat, id in fixture.seats.items()}
