"""The check of a game's dice, in words."""

from rules.core.verifying import Luck, Verdict
from views.card import Card, Download
from views.markup import small
from views.text import capital, count


def verdict_lines(verdict: Verdict) -> list[str]:
    lines = _finding(verdict)
    if verdict.luck and not verdict.fault:
        lines += ["Each side's d6s, beside the range that fair dice give in 19 games of 20:", *map(_luck, verdict.luck)]
        lines += ["High is not always good: many tests need low dice."]
    if verdict.record.seeded:
        lines.append("This game used DICE_SEED, so anyone who knew the seed knew its dice.")
    lines.append(
        "Compare the commitment with the one shown at the start. A match shows that no roll was changed, "
        "not that the rules were rightly applied."
    )
    for run in verdict.record.secrets:
        share = f" ({count(run.dice, 'die', 'dice')})" if verdict.record.secrets[1:] else ""
        lines += [f"Commitment{share}: {run.commitment}", f"Secret: {run.secret or 'left out of an export'}"]
    return lines


def _finding(verdict: Verdict) -> list[str]:
    record = verdict.record
    total = sum(run.dice for run in record.secrets)
    if verdict.fault:
        return [f"The dice of game {record.game} do not check out.", verdict.fault]
    if verdict.unchecked:
        return [
            f"Only {total - verdict.unchecked:,} of game {record.game}'s {count(total, 'die', 'dice')} can be checked.",
            "Those follow from their secret. The rest were rolled before the game was exported without its secret.",
        ]
    source = count(len(record.secrets), "secret") if record.secrets[1:] else "secret"
    return [f"Verified: all {count(total, 'die', 'dice')} of game {record.game} follow from its {source}."]


def _luck(luck: Luck) -> str:
    how = "unusually low" if luck.total < luck.low else "unusually high" if luck.total > luck.high else "normal"
    average, low, high = (f"{total / luck.dice:.2f}" for total in (luck.total, luck.low, luck.high))
    return (
        f"{capital(luck.side.replace('-', ' ')) or 'No side (set-up and the like)'}: "
        f"{count(luck.dice, 'die', 'dice')}, average {average}, {how} ({low} to {high}). "
        f"1s to 6s: {', '.join(str(luck.tally[face]) for face in range(1, 7))}."
    )


def verdict_card(verdict: Verdict) -> Card:
    return Card(
        verdict_lines(verdict),
        footer=[small("The file has every roll. Check it on your own computer with: notorious verify FILE")],
        downloads=[Download(verdict.record.saved(), f"game-{verdict.record.game}-dice.json")],
    )
