"""A campaign's own maps and scenarios: reading, trying, storing and finding them."""
