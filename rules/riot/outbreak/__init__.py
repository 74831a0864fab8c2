"""The outbreak: the season in which officers hold a city together."""
