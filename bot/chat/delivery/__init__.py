"""What the bot sends unasked: the outbox, and the messages that it keeps current."""
