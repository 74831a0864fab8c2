"""The sides of a riot or a watch."""

POLICE = "police"
MOB = "mob"
ZOMBIES = "zombies"
LOCALS = "locals"
GANGER = "ganger"
FIREMEN = "firemen"
