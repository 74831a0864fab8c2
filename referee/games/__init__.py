"""Games on the bot's board, from the lobby to the result."""
