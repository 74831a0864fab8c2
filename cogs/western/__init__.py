"""The cogs of the Old West: gunfights, stampedes, doctorin' and a gunfighter's career."""
