"""Runs each campaign's season: its choices, its fixtures and its clock."""
