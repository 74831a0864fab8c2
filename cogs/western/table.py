"""`/gunfight`'s tracker, result and single rolls for a real table."""

from typing import Literal, TypeAlias

import discord
from discord.app_commands import Choice, Range, choices, describe

from cogs import slash
from cogs.aids import Faces, roll_linked
from cogs.options import game_options
from cogs.replies import Interaction
from cogs.table_games import TURN_HELP, seated, show_result, show_tracker
from referee.tabletop.seating import Party
from rules.catalog import games
from rules.core.errors import Illegal
from rules.western.arms import Weapon
from rules.western.events import Manner
from rules.western.figures import Class
from rules.western.scenario import WesternOptions, WesternScenario
from rules.western.table.ground import LONGEST_RANGE
from rules.western.table.gunfight import TableGunfight
from views.text import capital
from views.western import table_rolls as rolls
from views.western import words

_Rank: TypeAlias = Literal["citizen", "gunman", "shootist", "legend"]
_Inches: TypeAlias = Range[float, 0, LONGEST_RANGE]
_Wounds: TypeAlias = Range[int, 0, 9]
_Targets: TypeAlias = Range[int, 1, 8]
_GUNS = [Choice(name=capital(words.weapon(gun)), value=gun.value) for gun in Weapon if gun is not Weapon.DYNAMITE]
_SCENARIOS = [
    Choice(name=WesternScenario.named(name).title, value=name)
    for name, game in games().items()
    if game.kind == TableGunfight.game
]
_PARTY_HELP = {
    "opponent": "For a new game: the player of the second side",
    "third": "A player for a third side",
    "fourth": "A player for a fourth side",
    "scenario": "For a new game: a gunfight unless you say. You lead its first side",
}
_SHOT_HELP = {
    "range": "Inches to the target",
    "rank": "The shooter’s class: a Gunman unless you say",
    "cover": "The target is in cover",
    "down": "The target is knocked down or out",
    "arm_wound": "The shooter has a flesh wound in either arm",
    "serious_wound": "The shooter has a serious wound",
}


def _rank(name: _Rank) -> int:
    return Class[name.upper()].value


def _cases(**holding: bool) -> str:
    return "".join(case[0] for case, holds in holding.items() if holds)


def _party(interaction: Interaction, scenario: str, men: int | None, *others: discord.Member | None) -> Party:
    players, sides = seated(interaction, *others), WesternScenario.named(scenario).side_names
    if len(players) > len(sides):
        raise Illegal(f"That is {len(players)} players for {len(sides)} sides. Each player leads a side.")
    options = {"sides": max(2, len(players))} | ({"men": men} if men else {})
    return Party(dict(zip(sides, players, strict=False)), options, scenario=scenario)


class RealTable:
    @slash.command(description="For a real table: set a gunfight up, then keep the Fate Deck, the guns and the wounds")
    @describe(**_PARTY_HELP, **TURN_HELP)
    @choices(scenario=_SCENARIOS)
    @game_options(WesternOptions, "men", "healer", "gatling")
    async def turn(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        third: discord.Member | None = None,
        fourth: discord.Member | None = None,
        scenario: str = "gunfight",
        men: int | None = None,
        healer: str = "doctor",
        gatling: Literal["mine", "theirs", "everyone"] | None = None,
        new: bool = False,
        own_dice: bool | None = None,
        dice: Faces | None = None,
        guest: discord.Member | None = None,
        friendly: bool = False,
    ) -> None:
        party, sides = (
            _party(interaction, scenario, men, opponent, third, fourth),
            WesternScenario.named(scenario).side_names,
        )
        armed = {"mine": sides[:1], "theirs": sides[1:], "everyone": sides}[gatling] if gatling else []
        options = {**party.options, "healer": healer} | ({"gatling": " ".join(armed)} if armed else {})
        party = party._replace(options=options, guests=[guest.id] if guest else [], friendly=friendly)
        await show_tracker(interaction, TableGunfight, party, new=new, own_dice=own_dice, dice=dice)

    @slash.command(description="Enter a real table’s gunfight, review it, and write it to the gunfighters’ sheets")
    @describe(**_PARTY_HELP, new="Start with an empty form, and not from this channel’s tracker")
    @choices(scenario=_SCENARIOS)
    @game_options(WesternOptions, "men")
    async def result(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        third: discord.Member | None = None,
        fourth: discord.Member | None = None,
        scenario: str = "gunfight",
        men: int | None = None,
        new: bool = False,
    ) -> None:
        party = _party(interaction, scenario, men, opponent, third, fourth)
        await show_result(interaction, TableGunfight, party, new=new)

    @slash.command(description="For a real table: roll to hit. Buttons go on to the wounds and to nerve")
    @describe(
        **_SHOT_HELP,
        weapon="What he fires",
        how="An ordinary shot unless you say",
        mounted="The shooter is on a horse",
        prone="The shooter is lying down",
        targets="How many figures are in a shotgun’s strip",
        dice="The dice to hit, then one for any fumble",
    )
    @choices(weapon=_GUNS)
    async def shoot(
        self,
        interaction: Interaction,
        weapon: str,
        range: _Inches,
        rank: _Rank = "gunman",
        how: Literal["aimed", "blazing away", "moved"] | None = None,
        cover: bool = False,
        down: bool = False,
        arm_wound: bool = False,
        serious_wound: bool = False,
        mounted: bool = False,
        prone: bool = False,
        targets: _Targets = 1,
        dice: Faces | None = None,
    ) -> None:
        manners: dict[str | None, Manner] = {"aimed": "aimed", "blazing away": "blaze", "moved": "moving", None: "fire"}
        cases = _cases(cover=cover, down=down, arm=arm_wound, serious=serious_wound, horse=mounted, prone=prone)
        shot = rolls.GunShot(Weapon(weapon), round(range, 2), _rank(rank), manners[how], cases, targets)
        await roll_linked(interaction, dice, shot)

    @slash.command(description="For a real table: a Gatling’s burst, its jam and the fear of it")
    @describe(
        **_SHOT_HELP,
        targets="How many figures are on the swept ground",
        moved="The gun has moved",
        dice="The dice against each figure in turn",
    )
    async def gatling(
        self,
        interaction: Interaction,
        range: _Inches,
        targets: _Targets = 1,
        rank: _Rank = "gunman",
        cover: bool = False,
        down: bool = False,
        moved: bool = False,
        arm_wound: bool = False,
        serious_wound: bool = False,
        dice: Faces | None = None,
    ) -> None:
        cases = _cases(cover=cover, down=down, arm=arm_wound, serious=serious_wound)
        burst = rolls.GunShot(
            Weapon.GATLING, round(range, 2), _rank(rank), "moving" if moved else "sweep", cases, targets
        )
        await roll_linked(interaction, dice, burst)

    @slash.command(description="For a real table: where each hit lands, and how badly")
    @describe(
        hits="How many hits one figure has taken",
        sharpshooter="They are from a sharpshooter rifle",
        dice="For each hit, one die for where and one for how badly",
    )
    async def wound(
        self,
        interaction: Interaction,
        hits: Range[int, 1, 12] = 1,
        sharpshooter: bool = False,
        dice: Faces | None = None,
    ) -> None:
        await roll_linked(interaction, dice, rolls.GunWounds(hits, sharpshooter))

    @slash.command(description="For a real table: test a man’s nerve")
    @describe(
        rank="His class",
        light="His light wounds",
        serious="His serious wounds",
        gatling="He is on ground that a Gatling has swept",
    )
    async def nerve(
        self,
        interaction: Interaction,
        rank: _Rank,
        light: _Wounds = 0,
        serious: _Wounds = 0,
        gatling: bool = False,
        dice: Faces | None = None,
    ) -> None:
        await roll_linked(interaction, dice, rolls.NerveRoll(_rank(rank), light, serious, gatling))

    @slash.command(description="For a real table: a brawl, and its blows")
    @describe(
        rank="The attacker’s class",
        enemy_rank="The defender’s class",
        light="The attacker’s light wounds",
        serious="The attacker’s serious wounds",
        enemy_light="The defender’s light wounds",
        enemy_serious="The defender’s serious wounds",
        dice="The attacker’s, the defender’s, then one for each blow",
    )
    async def brawl(
        self,
        interaction: Interaction,
        rank: _Rank,
        enemy_rank: _Rank,
        light: _Wounds = 0,
        serious: _Wounds = 0,
        enemy_light: _Wounds = 0,
        enemy_serious: _Wounds = 0,
        dice: Faces | None = None,
    ) -> None:
        brawl = rolls.BrawlRoll(_rank(rank), light, serious, _rank(enemy_rank), enemy_light, enemy_serious)
        await roll_linked(interaction, dice, brawl)

    @slash.command(description="For a real table: throw dynamite, or roll its blast against one figure")
    @describe(
        what="The throw, or the blast once its card is drawn",
        range="Inches to the thrower’s mark, or from the stick to the figure",
        dice="A throw takes its distance, its scatter, and a d12 if it scatters",
    )
    async def dynamite(
        self, interaction: Interaction, what: Literal["throw", "blast"], range: _Inches, dice: Faces | None = None
    ) -> None:
        kind = rolls.DynamiteThrow if what == "throw" else rolls.DynamiteBlast
        await roll_linked(interaction, dice, kind(round(range, 2)))
