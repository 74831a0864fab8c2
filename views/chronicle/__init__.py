"""A campaign's story as one HTML file, which needs no network and no script."""
