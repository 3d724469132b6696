"""Playing by writing to the bot in a DM."""
