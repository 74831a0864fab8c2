"""Shows the rulebook, its tables and odds, and house rules."""
