"""Names for gangs, fighters, territories and passers-by."""

from collections.abc import Iterable, Iterator
from itertools import count

GANGS = [
    "Sump Rats", "Rust Saints", "Glass Widows", "Cinder Dogs", "Pale Kings", "Vent Vipers", "Neon Moths",
    "Tin Prophets", "Ash Jackals", "Drain Barons", "Wire Witches", "Low Lanterns",
]  # fmt: skip
LOCALS = [
    "Gutter Choir", "Soot Brothers", "Bilge Crows", "Rag Militia", "Pipe Wardens", "Candle Thieves", "Grate Hounds",
    "Mud Dukes",
]  # fmt: skip
"""The gangs that the bot makes for a season's fights, whose names are none of its rivals'."""
WATCHMEN = ["Hired Watchmen"]
TERRITORIES = [
    "Slag heap", "Water still", "Fungus farm", "Scrap yard", "Gambling den", "Toll tunnel", "Chem pit", "Old vents",
    "Eel ponds", "Wire market", "Bone mill", "Lamp works",
]  # fmt: skip
_FIGHTERS = (
    "Rook Mags Vex Dunn Skiv Juno Brick Nyx Tace Orla Grub Hex Pike Zed Lark Cinder Fenn Ivo Kez Wick Ash Bolt Cray "
    "Dice Echo Flint Gasket Hob Irk Jinx Knox Lug Moth Nail Ox Prim Quill Rivet Soot Tink Umber Vane Wren Yarrow Zinc "
    "Axle Bex Clamp Drex Ember Fuse Gil Hask Ink Jett Kohl Lix Mirk Nub Ossa Pox Rasp Slag Torch Ulla Volt Weld Yoke "
    "Ziggy Arc Blix Coil Dag Eel Fray Glim Husk Isk Jax Krill Loam Mull Nettle Oke Pyre Rust Shiv Twig Urn Vim Wasp "
    "Yen Zola Awl Burr Chalk"
)
_CIVILIANS = (
    "Baker Tailor Nanny Clerk Busker Vendor Widow Porter Preacher Cobbler Student Gardener Barber Cook Painter "
    "Fiddler Tinker Sweeper"
)
FIGHTERS = _FIGHTERS.split()
CIVILIANS = [f"the {trade.lower()}" for trade in _CIVILIANS.split()]


def unused(names: list[str], taken: Iterable[str], start: int = 0) -> Iterator[str]:
    """Yield the names from `start` on that are not taken, and then the same names with numbers."""
    used = {name.casefold() for name in taken}
    for lap in count(1):
        for name in names[start:] + names[:start]:
            if (numbered := name if lap == 1 else f"{name} {lap}").casefold() not in used:
                yield numbered
