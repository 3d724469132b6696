"""Playing a turn: orders, the panel, the briefing, reminders, and the channel's message."""
