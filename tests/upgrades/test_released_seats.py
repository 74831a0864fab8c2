from rules.core import saves
from rules.core.game import Entrant, Role
from rules.core.state import Seat


def test_a_role_is_a_seat_under_its_released_names():
    role = Role(seat="red-2", side="red", title="Red's partner", career="thrower", optional=True)
    assert role == Seat("red-2", "red", "Red's partner", "thrower", optional=True)
    assert (Entrant(role).role.seat, Entrant(role).role.title) == ("red-2", "Red's partner")


def test_a_seat_in_play_is_saved_as_it_was_released():
    seat = Seat("gang2", "gang", "Gangster 2", "gangster", optional=True)
    assert saves.save(seat.in_play("Lefty")) == b'{"id":"gang2","side":"gang","name":"Lefty"}'
