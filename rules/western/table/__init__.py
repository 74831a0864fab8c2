"""The West at a real table: the tracker of a gunfight, and its result."""
