"""The cog of `/season`."""
