import pytest

from rules.core.bundled import our_map
from views.map.alt_text import describe, landmarks
from views.map.scene import Scene


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("bank", ["Vault at B10.", "Door at ", "Back way at A4, A15."]),
        ("safe-house", ["Front door at ", "Back door at "]),
        ("crossroads", ["Objective (the crossroads) at M13.", "The chapel at "]),
        ("quarantine-line", ["Exit (between buildings 1 and 2) at ", "Door (the cannery) at "]),
        ("main-street", ["The saloon at "]),
        ("park", ["Bandstand at "]),
    ],
)
def test_alt_text_names_each_landmark_of_a_map_once(name, named):
    map = our_map(name)
    alt = describe(Scene(map.board(), {}, [], landmarks=landmarks(map)))
    assert [alt.count(landmark) for landmark in named] == [1] * len(named)
