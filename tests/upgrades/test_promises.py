from discord import AppCommandOptionType

from tests.upgrades import promises

REFRESH = "run python -m tests.upgrades.promises"


def test_no_released_name_has_gone_and_every_new_one_is_listed():
    listed, present = set(promises.NAMES.read_text("utf-8").splitlines()), promises.names()
    gone = [name for name in sorted(listed - present) if not promises.is_loosened(name)]
    assert gone == [], "these were released, and must go on working"
    assert sorted(present - listed) == [], REFRESH


def test_the_command_reference_is_up_to_date():
    assert promises.REFERENCE.read_text("utf-8") == promises.reference(), REFRESH


def test_commands_keep_within_discords_limits():
    def size(part):
        nested = [*part.get("options", []), *part.get("choices", [])]
        assert max(len(part.get("options", [])), len(part.get("choices", []))) <= 25, part["name"]
        assert len(part.get("description", "")) <= 100, part["name"]
        return sum(len(str(part.get(field, ""))) for field in ("name", "description", "value")) + sum(map(size, nested))

    tree = promises.bot_tree()
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    assert len(commands) <= 100
    assert [command["name"] for command in commands if size(command) > 8000] == []
    assert {(tuple(c["contexts"]), tuple(c["integration_types"])) for c in commands} == {((0,), (0,))}


def test_every_option_is_described_and_every_text_is_bounded():
    options = [(c.qualified_name, option) for c in promises.slash_commands() for option in c.parameters]
    described = [(c.qualified_name, c) for c in promises.slash_commands()] + options
    assert [(name, part.name) for name, part in described if part.description.endswith("…")] == []
    texts = [(name, option) for name, option in options if option.type is AppCommandOptionType.string]
    assert [(name, option.name) for name, option in texts if not (option.choices or option.max_value)] == []
