import pytest

from rules.core.errors import Illegal
from rules.gangwar.table_result import blank_result
from tests.rules.gangwar.slum import GAME, ByRule, gang


def entry(scenario, *ratings):
    return blank_result(
        GAME[scenario].scenario, [gang(f"Gang {rating}", rating) for rating in ratings], [1, 2, 3][: len(ratings)]
    )


@pytest.mark.parametrize(
    ("scenario", "answers", "marks", "problem"),
    [
        ("alliance", {"defends": "0", "winner": "attack"}, [], "Two gangs defend"),
        ("park", {"winner": "0", "bottled": "0 1"}, [], "won and bottled"),
        ("park", {"winner": "0"}, [(1, "mugged", "1")], "Only the winner can mug"),
        ("park", {"winner": "0"}, [(0, "mugged", "8"), (1, "civilians", "0 1")], "10 civilians"),
        ("on-the-lam", {"winner": "0"}, [(1, "carried", "2")], "carry the body"),
        ("loss-of-grace", {"winner": "0"}, [(2, "home", "0 1 2 3")], "staying home"),
    ],
)
def test_a_result_that_cannot_have_happened_is_refused(scenario, answers, marks, problem):
    result = entry(scenario, 900, 1000, 1100)
    for question, picked in answers.items():
        result.answer(question, picked.split())
    for index, question, picked in marks:
        result.mark(index, question, picked.split())
    with pytest.raises(Illegal, match=problem):
        result.work_out(ByRule())


@pytest.mark.rule("gangwar.consequences")
def test_civilians_who_were_downed_count_as_hurt_and_a_change_withdraws_consent():
    result = entry("park", 900, 1000)
    result.answer("winner", ["1"])
    result.mark(0, "civilians", ["0", "1", "2", "3"])
    result.work_out(ByRule())
    assert [one.accusation.modifier for one in result.reckonings] == [-3, -1]
    assert result.reckonings[1].credits["pockets"] == 4
    result.agreed = [1]
    result.mark(0, "clear", [])
    result.work_out(ByRule())
    assert ([one.accusation for one in result.reckonings], result.agreed, result.times_rolled) == ([None] * 2, [], 2)


@pytest.mark.rule("gangwar.on-the-lam")
def test_only_one_fighter_killed_the_apprentice():
    result = entry("on-the-lam", 900, 1000)
    result.answer("winner", ["0"])
    result.mark(0, "killed", ["1"])
    result.mark(1, "killed", ["2"])
    result.work_out(ByRule())
    assert [(one.discount, len(one.goods)) for one in result.reckonings] == [(False, 2), (True, 0)]
