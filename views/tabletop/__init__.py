"""The cards of a game at a real table: single rolls, the tracker and the result."""
