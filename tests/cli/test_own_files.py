import json

from PIL import Image

from tests.cli.terminal import notorious
from tests.cogs.test_workshop import DUEL, RANGE


def test_a_scenario_file_is_played_on_the_map_beside_it(tmp_path):
    (file := tmp_path / "duel.toml").write_text(DUEL)
    assert "Line 5, maps: unknown map “ranch”" in notorious("simulate", str(file)).err
    (tmp_path / "ranch.tmx").write_bytes(RANGE)
    code, out, _ = notorious("simulate", str(file), "--games", "2", "--json")
    assert (code, sum(json.loads(out)["outcomes"].values())) == (0, 2)


def test_a_map_file_is_drawn_and_can_be_checked_for_a_scenario(tmp_path):
    (file := tmp_path / "ranch.tmx").write_bytes(RANGE)
    picture = tmp_path / "ranch.png"
    assert "needs 1 “bank”" in notorious("map", str(file), str(picture), "--game", "robbery").err
    assert not picture.exists()
    assert "healer" in notorious("map", str(file), str(picture)).out
    with Image.open(picture) as drawn:
        assert drawn.width > 400
