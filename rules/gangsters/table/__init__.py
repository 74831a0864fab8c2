"""The robbery and the raid at a real table."""
