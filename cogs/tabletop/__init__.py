"""The buttons of every game at a real table: rolls that lead on, the tracker and the result."""
