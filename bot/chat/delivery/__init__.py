"""What the bot sends unasked: channel posts, DMs and pings."""
