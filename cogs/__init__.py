"""Each folder holds a subsystem's cogs. The loose files are the kit that they share."""
