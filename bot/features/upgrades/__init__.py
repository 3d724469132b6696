"""What a migration leaves to the bot's first start, because SQL cannot do it."""
