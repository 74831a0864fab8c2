"""The cogs of the bank robbery, the raid on the safe house, and the careers that link them."""
