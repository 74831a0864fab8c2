"""The steps of a game: draw a card, let its owner act, and see whether anyone has won."""

from msgspec import structs

from rules.core.decisions import Option, Order
from rules.core.geometry import Point
from rules.core.orders import Back
from rules.core.plans import Subject
from rules.core.state import DRAW, Choice, Outcome, Step
from rules.western import (
    actions,
    caught,
    drive,
    dynamite,
    errands,
    harm,
    lead_animal,
    orders,
    outfit,
    strongbox,
    unplayed,
)
from rules.western.deck import Card
from rules.western.events import Claimed, Did, Drew, Joker, Spent
from rules.western.figures import TOWN, Class, Figure
from rules.western.herds import Herd
from rules.western.options import OTHER, options_for, rare_options
from rules.western.state import West, WestPlay


def draw_card(play: WestPlay) -> Card:
    state = play.state
    # The first turn lasts until every fighter has had his card, so that nobody is shot down before he can act.
    if not any(card.kind == "figure" and state.figure(card.of).side != TOWN for card in state.deck.pile):
        state.deck.release_joker()
    card = state.deck.draw(play.dice)
    play.tell(Drew(card, state.figure(card.of).title if card.kind == "figure" else ""))
    return card


class Draw(Step[West]):
    def run(self, play: WestPlay) -> None:
        state = play.state
        bring_up_to_date(play)
        if state.outcome:
            return
        play.then(Draw())
        card = draw_card(play)
        if card.kind == "figure":
            _figure_card(play, state.figure(card.of))
        elif card.kind == "joker":
            play_joker(play)
        elif card.kind == "dynamite":
            dynamite.explode(play, next(stick for stick in state.sticks if stick.id == card.of))
        elif card.kind == "stage":
            strongbox.roll_on(play)
        elif card.kind != "action":
            herd_card(play, card)


def play_joker(play: WestPlay) -> None:
    state = play.state
    play.tell(Joker(sum(map(len, state.deck.held.values()))))
    state.deck.gather()
    if not any(figure.cowed for figure in state.figures):
        state.swept = ()
    for building in list(state.burning):
        dynamite.damage(play, building, "fire")
    play.begin_turn_or_draw()


def herd_card(play: WestPlay, card: Card) -> None:
    herd = play.state.herd(card.of)
    if card.kind == "stampede":
        caught.stampede_on(play, herd)
    elif card.kind == "herd":
        drive.drift(play, herd)
    else:
        herd.drives += 1
        play.then(Drive(herd.side, herd.id))


def _figure_card(play: WestPlay, figure: Figure) -> None:
    state = play.state
    if figure.is_standing and any(seat.id == figure.side for seat in state.seats):
        if cards := state.deck.claim(figure.side, figure.rank):
            play.tell(Claimed(figure.title, tuple(Class(card.of) for card in cards)))
        play.then(OfferCard(figure.side, figure.id))
    with play.dice.rolled_by(figure.side):
        if not unplayed.is_free(figure):
            unplayed.take_turn(play, figure)
        elif Act(figure.side, figure.id).has_new_order(state) or not errands.carry_on(play, figure):
            play.then(Act(figure.side, figure.id))


def _can_act(state: West, figure: Figure) -> bool:
    return unplayed.is_free(figure) and not state.is_droving(figure)


def _card_users(state: West, seat: str) -> list[Figure]:
    return [man for man in state.standing(seat) if _can_act(state, man) and state.deck.card_for(seat, man.rank)]


def _free_options(state: West, seat: str) -> list[Option]:
    """List the orders that cost no action."""
    arming = [Option(orders.ArmHands(), menu=OTHER)] if outfit.hands_to_arm(state, seat) else []
    return [*arming, *lead_animal.options(state, seat, OTHER)]


def _give_free_order(play: WestPlay, step: Choice[West], order: orders.ArmHands | orders.Lead) -> None:
    """Carry out an order that costs no action, and then ask the step's question again."""
    play.then(step)
    if isinstance(order, orders.ArmHands):
        play.then(outfit.Outfit(step.seat))
    else:
        lead_animal.PickLeader(step.seat).resolve(play, order)


class Act(Choice[West]):
    """Asks for one action by a figure, on his own card or as an `extra` that costs an action card."""

    figure: int
    extra: bool = False
    first_point: Point | None = None
    """Where his Gatling's sweep starts, while he picks the second point."""

    def subject(self, state: West) -> Subject:
        return Subject("action", (self.figure,))

    def options(self, state: West) -> list[Option]:
        usual, figure = self.bot_options(state), state.figure(self.figure)
        if sum(not option.danger for option in usual) < 2:
            return usual
        rare = rare_options(state, figure)
        if self.first_point and any(isinstance(option.order, orders.SweepFrom) for option in rare):
            return [Option(orders.SweepTo()), Option(Back())]
        return [*usual, *rare, *_free_options(state, self.seat)]

    def bot_options(self, state: West) -> list[Option]:
        figure = state.figure(self.figure)
        if not self.extra:
            return options_for(state, figure) if _can_act(state, figure) else []
        users = _card_users(state, self.seat)
        if figure not in users:
            return []
        others = [Option(orders.Switch(man.id), menu="card") for man in users if man is not figure]
        return [*options_for(state, figure), Option(orders.KeepCard()), *others]

    def resolve(self, play: WestPlay, order: Order) -> None:
        figure, deck = play.state.figure(self.figure), play.state.deck
        if isinstance(order, orders.ArmHands | orders.Lead):
            _give_free_order(play, self, order)
            return
        if isinstance(order, orders.SweepFrom | Back):
            start = actions.square_ahead(figure, order) if isinstance(order, orders.SweepFrom) else None
            play.then(structs.replace(self, first_point=start))
            return
        if isinstance(order, orders.SweepTo):
            order = structs.replace(order, start=self.first_point)
        if not isinstance(order, orders.Recover):
            play.state.note_order(self.seat)
        if isinstance(order, orders.Switch):
            play.then(Act(self.seat, order.target, extra=True))
        elif isinstance(order, orders.KeepCard):
            play.tell(Did(figure.title, "keep card"))
        else:
            if self.extra and (card := deck.card_for(self.seat, figure.rank)):
                deck.spend(self.seat, card)
                play.tell(Spent(figure.title, Class(card.of)))
                play.then(OfferCard(self.seat, figure.id))
            actions.act(play, figure, order)


class OfferCard(Step[West]):
    """After a turn, a player who holds an action card may spend it."""

    seat: str
    after: int

    def run(self, play: WestPlay) -> None:
        if not play.state.deck.held.get(self.seat):
            return
        bring_up_to_date(play)
        if not play.state.outcome and (users := _card_users(play.state, self.seat)):
            user = max(users, key=lambda man: (man.id == self.after, man.rank))
            play.then(Act(self.seat, user.id, extra=True))


class Drive(Choice[West]):
    herd: int

    def subject(self, state: West) -> Subject:
        return Subject("drive", (self.herd,))

    def options(self, state: West) -> list[Option]:
        herd = state.herd(self.herd)
        if herd.mood != "driven" or herd.side != self.seat:
            return []
        found = [Option(orders.DriveOn()), Option(orders.DriveTo())] if drive.is_in_hand(state, herd) else []
        found.append(Option(orders.Wait()))
        if herd.drives > 1 or len(found) == 1:
            found += [Option(orders.SendOut())] if drive.spare_drovers(state, herd) else []
            singly = herd.drovers if len(herd.drovers) > 1 else []
            found += [Option(orders.BreakOff(id), menu="break-off") for id in (*singly, None)]
        return [*found, *_free_options(state, self.seat)]

    def resolve(self, play: WestPlay, order: Order) -> None:
        if isinstance(order, orders.ArmHands):
            _give_free_order(play, self, order)
            return
        herd = play.state.herd(self.herd)
        play.state.note_order(self.seat)
        if isinstance(order, orders.BreakOff):
            men = drive.drovers(play.state, herd)
            self._break_off(play, herd, [man for man in men if order.target in (None, man.id)])
        elif isinstance(order, orders.SendOut):
            self._break_off(play, herd, drive.spare_drovers(play.state, herd))
        elif isinstance(order, orders.Wait):
            play.tell(Did(herd.name, "hold", side=herd.side))
            drive.fall_in(play, herd)
        else:
            drive.drive(play, herd, order.at if isinstance(order, orders.DriveTo) else None)

    def _break_off(self, play: WestPlay, herd: Herd, men: list[Figure]) -> None:
        was_in_hand = drive.is_in_hand(play.state, herd)
        for man in men:
            herd.drovers.remove(man.id)
            play.tell(Did(man.title, "break off"))
        if was_in_hand and not drive.is_in_hand(play.state, herd):
            drive.fall_in(play, herd)
        play.then(self)
        bring_up_to_date(play)


def bring_up_to_date(play: WestPlay) -> None:
    """Bring the drive, each side's nerve, the deck and the result up to date with what has just happened."""
    state = play.state
    strongbox.follow_carrier(play)
    _end_if_decided(play)
    for seat in [] if state.outcome else state.seats:
        if seat.side not in state.tested and harm.has_lost_half(state, seat.side):
            state.tested.append(seat.side)
            for man in state.standing(seat.side):
                harm.check_nerve(play, man, "losses")
            _end_if_decided(play)
            if state.outcome:
                break
    # A carrier may just have lost his nerve.
    strongbox.follow_carrier(play)
    for herd in state.herds:
        if herd.drovers or herd.mood == "driven":
            drive.count_drovers(play, herd)
    state.deck.restock(state.cards_due())


def _end_if_decided(play: WestPlay) -> None:
    state = play.state
    if state.outcome:
        return
    left = [seat.side for seat in state.seats if state.standing(seat.side)]
    if state.edges and state.cattle is None:
        play.end(Outcome("herd lost"))
    elif len(left) <= 1:
        play.end(Outcome(f"{left[0]} win", (left[0],)) if left else DRAW)
