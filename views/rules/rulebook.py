"""What `/rules` shows: one rule, the list of them, and a campaign's house rules."""

from collections.abc import Sequence

from rules.core.house_rules import Change, difference, rule_changes
from rules.core.rulebook import Rulebook, chapters, printed_rules, standard_rulebook, tables_of
from rules.core.table_rolls import Ask
from views.card import Button, Card, Download, Item, Menu
from views.markup import bold, joined, small
from views.pages import page_buttons, paginate
from views.render import MOST_ITEMS
from views.rules.rule_words import CHANGED, GRADES, change_words, table_lines, value_lines
from views.rules.tables import amount_menus, rolling, table_menus
from views.text import capital, count

_MOST_MENUS = 4


def rule_card(
    rule_id: str, rulebook: Rulebook, in_play: Rulebook | None = None, page: int = 0, *, others: Sequence[str] = ()
) -> Card:
    """Show one rule.

    `in_play` is the rulebook of the game in this channel, and `others` are rules that also matched.
    """
    rule, values, tables = printed_rules()[rule_id], rulebook.values.get(rule_id, {}), tables_of(rule_id)
    pages = paginate(_rule_lines(rule_id, rulebook, in_play))
    page = min(max(page, 0), len(pages) - 1)
    heading = [rule.title + (f" · page {page + 1} of {len(pages)}" if pages[1:] else ""), small(rule_id)]
    heading.append(GRADES[rule.grade])
    if rule_changes(rule_id, standard_rulebook(), rulebook):
        heading.append(
            f"This campaign has changed it. The words are the standard rule's; {CHANGED} marks your GM's numbers."
        )
    buttons = page_buttons("rules.page", (rule_id,), page, len(pages))
    buttons += [Button("Odds", "odds.rule", (rule_id,))] if tables else []
    buttons += [Button("Show everyone", "rules.share", (rule_id, page)), Button("All rules", "rules.index")]
    menus = table_menus("a table", rolling(), tables, Ask())
    menus += amount_menus("its dice", rolling(), values)
    menus += _rule_menus("Other matches…", others[:MOST_ITEMS])
    return Card([*heading, *pages[page]], buttons=buttons, menus=menus)


def _rule_lines(rule_id: str, rulebook: Rulebook, in_play: Rulebook | None) -> list[str]:
    rule = printed_rules()[rule_id]
    lines = [line for line in rule.text.splitlines() if line.strip()]
    if rule.ruling:
        lines.append(joined(bold("Our ruling:"), f" {rule.ruling}"))
    if rule.values:
        lines += [bold("Numbers"), *value_lines(rulebook.values[rule_id], rule.values)]
    for table_id in tables_of(rule_id):
        title, *rows = table_lines(table_id, rulebook)
        lines += [bold(title), *rows]
    if in_play and (changes := rule_changes(rule_id, rulebook, in_play)):
        lines.append(bold("The game in this channel keeps the numbers that it began with"))
        lines += (f"• {change_words(change, show_before=False)}" for change in changes)
    return lines


def _rule_menus(placeholder: str, rule_ids: Sequence[str]) -> list[Menu]:
    items = [Item(rule_id, printed_rules()[rule_id].title, rule_id) for rule_id in rule_ids]
    runs = [items[at : at + MOST_ITEMS] for at in range(0, len(items), MOST_ITEMS)][:_MOST_MENUS]
    return [
        Menu(f"{run[0].label} to {run[-1].label}…" if runs[1:] else placeholder, "rules.pick", (), run) for run in runs
    ]


def index_card(rulebook: Rulebook, chapter: str = "") -> Card:
    """Show the house rules in force, and a way to every rule."""
    changes = difference(standard_rulebook(), rulebook)
    lines, downloads = change_list(changes)
    heading = (
        f"This campaign has {count(len(changes), 'house rule')}"
        if changes
        else "This campaign plays by the standard rules"
    )
    in_chapter = [rule_id for rule_id in printed_rules() if rule_id.startswith(f"{chapter}.")]
    games = [Item(name, capital(name), chosen=name == chapter) for name in chapters()]
    return Card(
        [heading, *lines, small("Give /rules a few words to find a rule, or pick a game below.")],
        downloads=downloads,
        menus=[
            Menu("A game's rules…", "rules.chapter", (), games[:MOST_ITEMS]),
            *_rule_menus("A rule…", sorted(in_chapter, key=lambda rule_id: printed_rules()[rule_id].title)),
        ],
    )


def change_list(changes: Sequence[Change]) -> tuple[list[str], list[Download]]:
    """List as many changes as a message holds. If there are more, add a file that has them all."""
    lines = [f"• {change_words(change)}" for change in changes]
    first, *rest = paginate(lines)
    if not rest:
        return first, []
    more = f"… and {len(lines) - len(first):,} more. The file lists them all."
    return [*first, more], [Download("\n".join([*lines, ""]).encode(), "changes.txt")]
