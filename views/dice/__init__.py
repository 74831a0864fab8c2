"""Shows a roll, and the check of a game's dice."""
