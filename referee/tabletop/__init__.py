"""Games at a real table: who plays them, and how their results reach the careers and the season."""
