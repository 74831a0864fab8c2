"""The gangsters' season: eight banks, the manhunt, and the county jail."""
