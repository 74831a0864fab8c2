"""`/reaction` makes the rolls of the gangsters' and the riot's combat for a real table."""

from typing import Literal, TypeAlias

from discord.app_commands import Choice, Range, choices, describe
from discord.ext import commands

from cogs import slash
from cogs.aids import Faces, roll_aid, roll_linked
from cogs.replies import Interaction
from referee.names import clean_name, same_name
from rules.core.errors import Ambiguous
from rules.reaction.aiming import Hindrances
from rules.reaction.events import Test
from rules.reaction.figures import Kind
from rules.reaction.weapons import Gun
from views.reaction.aids import Activation, Damage, Melee, Shoot, TakeTest
from views.reaction.table import name_of_test

_Rep: TypeAlias = Range[int, 1, 7]
_Impact: TypeAlias = Range[int, 0, 6]
_Side: TypeAlias = Range[str, 1, 30]
_Fighter: TypeAlias = Literal["ganger", "lawman", "zombie"]
_GUNS = {
    "pistol": Gun.PISTOL,
    "ba-pistol": Gun.BA_PISTOL,
    "shotgun": Gun.SHOTGUN,
    "bolt-action": Gun.BOLT_ACTION,
    "semi-auto": Gun.SEMI_AUTOMATIC,
    "tommy-gun": Gun.TOMMY_GUN,
    "bar": Gun.BAR,
}


class Reactions(commands.GroupCog, name="reaction", description="Gangsters and riots at a real table, roll by roll"):
    @slash.command(description="Roll activation: which side goes first, and who can act")
    @describe(first="What to call one side", second="What to call the other", dice="One die for each side")
    async def activate(
        self, interaction: Interaction, first: _Side = "gang", second: _Side = "police", dice: Faces | None = None
    ) -> None:
        if same_name(first := clean_name(first), second := clean_name(second)):
            raise Ambiguous(f"Both sides would be called “{first}”. Give them different names.")
        await roll_aid(interaction, dice, Activation(first, second).card)

    @slash.command(description="Take a reaction test")
    @describe(
        test="Which test",
        rep="His Rep",
        kind="What he is. Left out, the reply gives the result for each",
        cover="Whether he is in cover",
        dice="Two dice",
    )
    @choices(test=[Choice(name=name_of_test(test), value=test.value) for test in Test])
    async def test(
        self,
        interaction: Interaction,
        test: str,
        rep: _Rep,
        kind: Literal["civilian", "ganger", "lawman"] | None = None,
        cover: bool | None = None,
        dice: Faces | None = None,
    ) -> None:
        where = {True: "in", False: "out", None: ""}[cover]
        await roll_linked(interaction, dice, TakeTest(Test(test), rep, kind or "", where))

    @slash.command(description="Roll to hit. Buttons go on to the damage and the tests")
    @describe(
        rep="The shooter’s Rep",
        weapon="What he fires",
        cover="The target is in cover, or behind a shield",
        snap="It is snap fire, or he fires two weapons at once",
        targets="How many figures he spreads his dice over",
        running="He is moving fast",
        prone="The target is prone",
        fast="The target is moving fast",
        charging="The target is charging",
        target_rep="The target’s Rep, for the buttons: 3 unless you say",
        armour="The target wears body armour, for the buttons",
        dice="The dice to hit",
    )
    @choices(weapon=[Choice(name=gun.value, value=key) for key, gun in _GUNS.items()])
    async def shoot(
        self,
        interaction: Interaction,
        rep: _Rep,
        weapon: str,
        cover: bool = False,
        snap: bool = False,
        targets: Range[int, 1, 6] = 1,
        running: bool = False,
        prone: bool = False,
        fast: bool = False,
        charging: bool = False,
        target_rep: _Rep = 3,
        armour: bool = False,
        dice: Faces | None = None,
    ) -> None:
        hindrances = Hindrances(snap, cover, running, prone, fast, charging)
        await roll_linked(interaction, dice, Shoot(rep, _GUNS[weapon], targets, target_rep, armour, *hindrances))

    @slash.command(description="Roll what a hit does")
    @describe(
        impact="The weapon’s Impact",
        rep="The target’s Rep",
        armour="He wears body armour",
        hits="How many hits land together. The worst counts",
        dice="One die a hit, then two if he is knocked down",
    )
    async def damage(
        self,
        interaction: Interaction,
        impact: _Impact,
        rep: _Rep,
        armour: bool = False,
        hits: Range[int, 1, 12] = 1,
        dice: Faces | None = None,
    ) -> None:
        await roll_linked(interaction, dice, Damage(impact, rep, armour, hits))

    @slash.command(description="Fight a round of melee, and roll what it does to the loser")
    @describe(
        rep="The attacker’s Rep",
        enemy_rep="The defender’s Rep",
        impact="The attacker’s melee Impact: 0 unarmed, 1 with something in his hand",
        enemy_impact="The defender’s melee Impact",
        kind="A lawman wants a prisoner, and a zombie rolls one die",
        enemy_kind="The same for the defender",
        armour="The attacker wears body armour",
        enemy_armour="The defender does",
        dice="The attacker’s, the defender’s, one for damage, then two if the loser is knocked down",
    )
    async def melee(
        self,
        interaction: Interaction,
        rep: _Rep,
        enemy_rep: _Rep,
        impact: _Impact = 0,
        enemy_impact: _Impact = 0,
        kind: _Fighter = "ganger",
        enemy_kind: _Fighter = "ganger",
        armour: bool = False,
        enemy_armour: bool = False,
        dice: Faces | None = None,
    ) -> None:
        fight = Melee(rep, enemy_rep, impact, enemy_impact, Kind(kind), Kind(enemy_kind), armour, enemy_armour)
        await roll_linked(interaction, dice, fight)
