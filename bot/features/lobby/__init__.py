"""From an empty channel to a game's first turn: lobbies, invitations and rematches."""
