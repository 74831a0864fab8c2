"""Exports a campaign to a file, and imports it again."""
