"""Campaigns, their members, and the characters and records that last between games."""
