"""The commands that make one roll for a real table, with the bot's dice or the player's own."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from discord.app_commands import Range, describe

from cogs import slash
from cogs.aids import Faces, roll_aid
from cogs.platoon.battles import QualityName
from cogs.replies import Interaction
from rules.core.dice import Dice
from rules.core.terrain import Cover
from rules.platoon import aids, rolls, values
from rules.platoon.words import Arm, Aspect, Battery, Edge, Exposure, Gun, Kind, Quality
from views.card import Card
from views.platoon.aids import lines

_Command: TypeAlias = Literal["none", "in-sight", "near"]
_Inches: TypeAlias = Range[float, 0, 120]
_Figures: TypeAlias = Range[int, 1, 8]
_RANGE_HELP = "The range, in inches"
_MOVED_HELP = "Whether the firing unit moved this turn"
_TARGET_HELP = "The target's troop quality, for its saves: regular unless you say"


async def _roll(interaction: Interaction, faces: str | None, work: Callable[[Dice], aids.Result]) -> None:
    await roll_aid(interaction, faces, lambda dice: Card(lines(work(dice))))


def _edges(quality: str, command: _Command, is_cut_off: bool, is_pinned: bool) -> list[Edge]:
    applies = {
        Edge.COMMAND_IN_SIGHT: command == "in-sight",
        Edge.COMMAND_NEAR: command == "near",
        Edge.PINNED: is_pinned,
        Edge.CUT_OFF: is_cut_off,
    }
    return [edge for edge in applies if applies[edge]] + rolls.quality_edges(Quality(quality))


class Rolls:
    @slash.command(description="Small arms at a real table. Dice: to hit, then any long shots, then saves")
    @describe(
        weapon="What the stand fires. A tank fires on infantry as an HMG",
        inches=_RANGE_HELP,
        figures="Figures on the firing stand: a full squad unless you say",
        cover="The target's cover",
        moved=_MOVED_HELP,
        target_quality=_TARGET_HELP,
    )
    async def fire(
        self,
        interaction: Interaction,
        weapon: Literal["rifle", "lmg", "smg", "hmg"],
        inches: _Inches,
        figures: _Figures | None = None,
        cover: Literal["none", "soft", "hard"] = "none",
        moved: bool = False,
        target_quality: QualityName = "regular",
        dice: Faces | None = None,
    ) -> None:
        def work(rolled: Dice) -> aids.Result:
            strength = figures or values.SQUADS().figures
            return aids.shoot(
                Arm(weapon), strength, inches, Cover[cover.upper()], moved, Quality(target_quality), rolled
            )

        await _roll(interaction, dice, work)

    @slash.command(description="A gun against a vehicle at a real table. Dice: two to hit, then two to pierce")
    @describe(
        weapon="The gun, or a rocket launcher",
        inches=_RANGE_HELP,
        target="What it is firing at",
        facing="Which of the target's faces the shot strikes",
        moved=_MOVED_HELP,
    )
    async def gun(
        self,
        interaction: Interaction,
        weapon: Literal["light", "medium", "heavy", "rocket"],
        inches: _Inches,
        target: Literal["truck", "half-track", "medium-tank", "heavy-tank"],
        facing: Literal["front", "side", "rear"] = "front",
        moved: bool = False,
        dice: Faces | None = None,
    ) -> None:
        def work(rolled: Dice) -> aids.Result:
            return rolls.fire_round(rolls.gun_round(Gun(weapon), inches, Kind(target), Aspect(facing), moved), rolled)

        await _roll(interaction, dice, work)

    @slash.command(description="Where a barrage falls. Dice: the scatter die; if it misses, a d12 and the inches")
    @describe(inches="From the observer to the aim point")
    async def scatter(self, interaction: Interaction, inches: _Inches, dice: Faces | None = None) -> None:
        await _roll(interaction, dice, lambda rolled: aids.scatter(inches, rolled))

    @slash.command(description="One unit under a template. Dice: two a figure or vehicle, then saves")
    @describe(
        battery="What is firing",
        target="Infantry in the open or in cover, or a vehicle",
        figures="Figures on the stand: a full squad unless you say",
        target_quality=_TARGET_HELP,
    )
    async def shell(
        self,
        interaction: Interaction,
        battery: Literal["field-gun", "mortar"],
        target: Literal["open", "cover", "truck", "half-track", "tank"],
        figures: _Figures | None = None,
        target_quality: QualityName = "regular",
        dice: Faces | None = None,
    ) -> None:
        def work(rolled: Dice) -> aids.Result:
            strength = figures or values.SQUADS().figures
            return aids.shell(Battery(battery), Exposure(target), strength, Quality(target_quality), rolled)

        await _roll(interaction, dice, work)

    @slash.command(description="A quality check: morale, recovery, a charge or a reaction to one")
    @describe(quality="The unit's troop quality: regular unless you say")
    async def check(
        self, interaction: Interaction, quality: QualityName = "regular", dice: Faces | None = None
    ) -> None:
        await _roll(interaction, dice, lambda rolled: aids.check(Quality(quality), rolled))

    @slash.command(description="A melee at a real table. Dice: two for the charger, then two for the target")
    @describe(
        charger_quality="The charger's troop quality",
        charger_command="His command stand: out of it, in sight, or within one move",
        charger_cut_off="Whether he is cut off from other units",
        charger_pinned="Whether he is pinned",
        target_quality="The target's troop quality",
        target_command="His command stand: out of it, in sight, or within one move",
        target_cut_off="Whether he is cut off from other units",
        target_pinned="Whether he is pinned",
    )
    async def melee(
        self,
        interaction: Interaction,
        charger_quality: QualityName = "regular",
        charger_command: _Command = "none",
        charger_cut_off: bool = False,
        charger_pinned: bool = False,
        target_quality: QualityName = "regular",
        target_command: _Command = "none",
        target_cut_off: bool = False,
        target_pinned: bool = False,
        dice: Faces | None = None,
    ) -> None:
        charger = _edges(charger_quality, charger_command, charger_cut_off, charger_pinned)
        target = _edges(target_quality, target_command, target_cut_off, target_pinned)
        await _roll(interaction, dice, lambda rolled: aids.melee(("Charger", "Target"), charger, target, rolled))
