"""A gunfight's tracker and result form, for a real table."""

from typing import Self

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.game import Setup
from rules.core.state import DRAW, Outcome
from rules.core.tabletop import AtTable, TableGame, Umpire, number_in
from rules.western import actions, caught, dynamite, gunfire, harm, orders, surgery, turns, unplayed
from rules.western.arms import Weapon
from rules.western.career import Gunfighter, Gunfighters
from rules.western.deck import Card
from rules.western.events import Claimed, Drew, Spent
from rules.western.figures import TOWN, Class, Figure
from rules.western.game import Western
from rules.western.state import Stick
from rules.western.table import choices, corrections
from rules.western.table.corrections import Mark
from rules.western.table.ground import HERE, TableWest, covers_in, ranges_in
from rules.western.wounds import roll_hit

HERD_CARDS = (Card("stampede"), Card("herd"), Card("drive"))
NOBODY = "a draw"
_MOST_TEETH = 32


class GunfighterAtTable(AtTable, kw_only=True):
    before: Gunfighter | None = None
    after: Gunfighter | None = None


def key_of(card: Card) -> str:
    return f"{card.kind}:{card.of}"


class TableGunfight(TableGame, kw_only=True):
    game = "western"
    command = "gunfight"
    records = {Gunfighters.kind: GunfighterAtTable}
    quiet_acts = ("pick", "change_deck")

    west: TableWest
    has_herd: bool = False
    own_deck: bool = False
    """Whether the players draw from a deck of their own, and say which card came."""
    actor: int = 0
    """The man who has an action, or who has just taken one."""
    has_acted: bool = False
    picked: list[int] = []
    thrower: int = 0
    """Who threw the stick that has just gone off, until its blast has been rolled."""
    winner: str = ""
    """The side that the result form says has won, or `NOBODY`."""

    @classmethod
    def muster(cls, scenario: str, setup: Setup, dice: Dice) -> Self:
        board = Western.named(scenario).set_up(setup, dice).state
        kept = ("seats", "scenario", "map_name", "figures", "horses", "healer", "healer_id", "brought", "last_id")
        west = TableWest(**{name: getattr(board, name) for name in kept}, turn=1)
        west.other_cards = [Card(card.kind) for card in board.cards_due() if card not in west.cards_due()]
        for figure in west.figures:
            figure.at = HERE
        west.deck.restock(west.cards_due())
        west.deck.hold_back_joker()
        return cls(scenario=scenario, west=west, has_herd=bool(board.herds))

    def final_state(self) -> TableWest:
        return self.west

    @property
    def man(self) -> Figure | None:
        """The man who has an action to take now, if anyone has."""
        found = self.west.figure(self.actor) if self.actor and not self.has_acted else None
        return found if found and unplayed.is_free(found) else None

    @property
    def targets(self) -> list[Figure]:
        return [self.west.figure(id) for id in self.picked]

    def lists(self, most: int = 25) -> list[list[Figure]]:
        """Deal the figures into lists to pick from."""
        return [self.west.figures[start : start + most] for start in range(0, len(self.west.figures), most)]

    def cards_to_come(self) -> list[Card]:
        return sorted({*self.west.deck.pile, Card("joker")})

    def card_users(self) -> list[Figure]:
        """List who could have an extra action now: a player spends a card after a turn of his own."""
        if not self.actor or self.man:
            return []
        side = self.west.figure(self.actor).side
        return [
            one for one in self.west.standing(side) if unplayed.is_free(one) and self.west.deck.card_for(side, one.rank)
        ]

    def act_pick(self, umpire: Umpire, number: str, *ids: str) -> None:
        here = {one.id for one in self.lists()[int(number)]}
        self.picked = sorted(
            {*(id for id in self.picked if id not in here), *(int(id) for id in ids if int(id) in here)}
        )

    def act_change_deck(self, umpire: Umpire) -> None:
        self.own_deck = not self.own_deck

    def act_set_up(self, umpire: Umpire) -> None:
        west = self.west
        if townsfolk := [one.name for one in west.men(TOWN) if one.id != west.healer_id]:
            umpire.note(f"Townsfolk are about: {', '.join(townsfolk)}.")
        umpire.note(f"The {west.healer}, {west.figure(west.healer_id).name}, stands somewhere on the table.")
        umpire.note("The Fate Deck is shuffled. Its Joker stays out until every fighter has had his card.")

    def act_next(self, umpire: Umpire) -> None:
        """Draw until a card comes that the players must act on."""
        self._end_turn()
        play = umpire.play(self.west)
        while not (self.west.outcome or self._play_card(umpire, turns.draw_card(play))):
            pass

    def act_card(self, umpire: Umpire, key: str) -> None:
        """Turn up the card that the players drew from their own deck."""
        if (card := next((card for card in self.cards_to_come() if key_of(card) == key), None)) is None:
            raise Illegal("That card has been drawn already in this turn.")
        self._end_turn()
        self.west.deck.release_joker()
        self.west.deck.turn_up(card)
        umpire.events.append(Drew(card, self.west.figure(card.of).title if card.kind == "figure" else ""))
        self._play_card(umpire, card)

    def _end_turn(self) -> None:
        if man := self.man:
            man.aim = None
        self.actor, self.has_acted, self.picked, self.thrower = 0, False, [], 0

    def _play_card(self, umpire: Umpire, card: Card) -> bool:
        """Do what a card does by itself, and say whether it leaves the players anything to do."""
        west, play = self.west, umpire.play(self.west)
        if card.kind == "joker":
            # Only the players can tell a lull from a turn of moving.
            play.progress()
            turns.play_joker(play)
        elif card.kind == "dynamite":
            stick = next(stick for stick in west.sticks if stick.id == card.of)
            west.sticks.remove(stick)
            west.deck.restock(west.cards_due())
            self.thrower = stick.thrower
        elif card.kind == "figure":
            figure = west.figure(card.of)
            (self._townsman_card if figure.side == TOWN else self._fighter_card)(umpire, figure)
            return figure.side != TOWN
        return card.kind not in ("joker", "action")

    def _townsman_card(self, umpire: Umpire, figure: Figure) -> None:
        if figure.out:
            unplayed.take_turn(umpire.play(self.west), figure)
        elif figure.fate == "fleeing":
            umpire.note(f"{figure.title} runs for the nearest edge.")
        elif figure.shaken:
            figure.shaken = False
        elif figure.prone and figure.can_walk:
            figure.prone = figure.down = False
        elif figure.id == self.west.healer_id and surgery.count_doctors_card(self.west):
            umpire.note(f"{figure.title} moves at random, but away from the shooting.")

    def _fighter_card(self, umpire: Umpire, figure: Figure) -> None:
        play = umpire.play(self.west)
        if figure.is_standing and (cards := self.west.deck.claim(figure.side, figure.rank)):
            play.tell(Claimed(figure.title, tuple(Class(card.of) for card in cards)))
        self.actor, self.has_acted = figure.id, not unplayed.is_free(figure)
        if figure.out or figure.delay:
            unplayed.take_turn(play, figure)
        elif figure.fate == "fleeing":
            umpire.note(f"{figure.title} runs for the nearest edge. Mark him once he is off the table.")
        elif figure.cowed:
            figure.cowed, figure.aim = False, None
            umpire.note(f"{figure.title} spends this action ducking back, or running for cover from the Gatling.")
        elif figure.shaken or figure.ducked:
            self.act_choose(umpire, f"order:{orders.Recover().key}")

    def _take_action(self) -> Figure:
        if (man := self.man) is None:
            raise Illegal("Nobody has an action now. Draw the next card.")
        self.has_acted = True
        return man

    def _after(self, umpire: Umpire) -> None:
        self.picked = []
        turns.bring_up_to_date(umpire.play(self.west))

    def act_spend(self, umpire: Umpire, id: str) -> None:
        man, deck = self.west.figure(int(id)), self.west.deck
        if man not in self.card_users() or (card := deck.card_for(man.side, man.rank)) is None:
            raise Illegal(f"There is no action card for {man.title}.")
        deck.spend(man.side, card)
        umpire.events.append(Spent(man.title, Class(card.of)))
        self.actor, self.has_acted, self.picked = man.id, False, []

    def act_move(self, umpire: Umpire) -> None:
        man = self._take_action()
        man.aim = None
        umpire.note(f"{man.title} moves {choices.roll_move(man, umpire.dice)}.")
        self._after(umpire)

    def act_shoot(self, umpire: Umpire, how: str, ranges: str, covers: str) -> None:
        man, play = self._take_action(), umpire.play(self.west)
        others = [one for one in self.targets if one is not man]
        if (manner := next((one for one in choices.manners(man, others) if one == how), None)) is None:
            raise Illegal(f"{man.title} cannot shoot like that now.")
        is_gatling = man.guns[0].kind is Weapon.GATLING
        self.west.line_up(man, others, ranges_in(ranges, len(others)), covers_in(covers, len(others)))
        gunfire.fire_on(play, man, [*others], manner)
        man.aim = None
        for line in choices.stray_shot(umpire.dice):
            umpire.note(line)
        if is_gatling:
            self._frighten(umpire, others, 0)
            near = gunfire.FEAR().citizens_within
            umpire.note(f'Pick any other Citizens within {near:g}" of the swept ground: they lose their nerve.')
        self._after(umpire)

    def _frighten(self, umpire: Umpire, figures: list[Figure], gap: float) -> None:
        for figure in figures:
            if figure.is_standing and figure.id != self.west.healer_id:
                gunfire.frighten(umpire.play(self.west), figure, gap)

    def act_throw(self, umpire: Umpire, distance: str) -> None:
        man, west = self._take_action(), self.west
        (inches,) = ranges_in(distance, 1)
        man.sticks, man.aim = man.sticks - 1, None
        west.sticks.append(Stick(west.new_id(), HERE, man.id))
        landing = choices.landing(dynamite.roll_flight(umpire.dice), inches)
        umpire.note(f"{man.title} throws dynamite. It {landing}, and goes off when its card is drawn.")
        self._after(umpire)

    def act_blast(self, umpire: Umpire, distances: str) -> None:
        for figure, inches in zip(self.targets, ranges_in(distances, len(self.picked)), strict=True):
            dynamite.blast(umpire.play(self.west), figure, inches, self.west.figure(self.thrower))
        if not umpire.events:
            umpire.note("The blast reaches none of them.")
        self.thrower = 0
        self._after(umpire)

    def act_herd(self, umpire: Umpire, key: str) -> None:
        """Put the card of a stampede, a loose herd or a drive into the deck, in place of whichever was there."""
        west = self.west
        west.other_cards = [card for card in west.other_cards if card not in HERD_CARDS]
        west.other_cards += [card for card in HERD_CARDS if key_of(card) == key]
        west.deck.restock(west.cards_due())
        if Card("stampede") in west.other_cards:
            west.deck.reshuffle()
            umpire.note("The Stampede card goes in, and the deck is reshuffled.")

    def act_choose(self, umpire: Umpire, choice: str) -> None:
        """Carry out an item of the drop-down: an action, or something that happens to those who are picked."""
        verb, _, rest = choice.partition(":")
        if verb == "order":
            self._order(umpire, rest)
        elif verb == "act":
            self.actor, self.has_acted = self.picked[0], False
        elif verb == "routed":
            self._frighten(umpire, self.targets, gunfire.FEAR().citizens_within)
        elif verb != "clear":
            for figure in self.targets:
                self._befall(umpire, figure, verb, rest)
        self._after(umpire)

    def _order(self, umpire: Umpire, key: str) -> None:
        man, play = self._take_action(), umpire.play(self.west)
        open_orders = choices.open_orders(self.west, man, [one for one in self.targets if one is not man])
        if (order := next((order for order in open_orders if order.key == key), None)) is None:
            raise Illegal(f"{man.title} cannot do that now.")
        actions.act(play, man, order)

    def _befall(self, umpire: Umpire, figure: Figure, verb: str, mark: str) -> None:
        play = umpire.play(self.west)
        if verb == "mark":
            corrections.set_mark(self.west, figure, Mark[mark])
            umpire.note(f"{figure.title} is marked: {Mark[mark]}.")
        elif verb == "nerve" and figure.is_standing:
            harm.check_nerve(play, figure, "wound")
        elif verb == "hit" and figure.can_be_hurt:
            harm.hurt(play, figure, roll_hit(umpire.dice), self.west.figure(self.actor) if self.actor else None)
        elif verb == "trample" and figure.can_be_hurt:
            caught.trample(play, figure)

    def act_correct(self, umpire: Umpire, id: str, weapons: str, wounds: str, felled: str, teeth: str) -> None:
        figure = self.west.figure(int(id))
        corrections.set_weapons(self.west, figure, weapons)
        corrections.set_wounds(figure, wounds)
        enemies = sum(one.side not in (figure.side, TOWN) for one in self.west.figures)
        figure.felled = number_in(felled, "The number of enemies whom he put out", 0, enemies)
        figure.teeth_pulled = number_in(teeth, "The number of teeth", 0, max(_MOST_TEETH, figure.teeth_pulled))
        self.picked = []

    def leaders(self) -> list[Figure]:
        return [figure for figure in self.west.figures if figure.leader]

    def open_form(self, *, was_tracked: bool) -> None:
        west, self.picked = self.west, []
        if west.outcome:
            self.winner = west.outcome.winners[0] if west.outcome.winners else NOBODY
        # A gunfighter gets back any gun of his own that is lying about, so the form lists it among his weapons.
        for man in self.leaders():
            man.guns += [lying.gun for lying in west.dropped if lying.gun.owner == man.side]
        west.dropped = []

    def act_winner(self, umpire: Umpire, side: str) -> None:
        self.winner = side

    def act_fate(self, umpire: Umpire, id: str, mark: str) -> None:
        corrections.set_mark(self.west, self.west.figure(int(id)), Mark[mark])

    def act_work_out(self, umpire: Umpire) -> None:
        if not self.winner:
            raise Illegal("Pick who won first.")
        umpire.play(self.west).end(DRAW if self.winner == NOBODY else Outcome(f"{self.winner} win", (self.winner,)))
