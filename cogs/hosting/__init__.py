"""The cogs that work in the background, and have no commands."""
