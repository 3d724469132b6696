"""What features share to show things: controls, routes, notices, words and pictures."""
