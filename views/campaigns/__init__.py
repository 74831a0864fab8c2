"""Shows a campaign's records and sheets, its export and import, and a player's own data."""
