-- Whose seat has lapsed in which game, and when.
CREATE TABLE lapses (
    game_id INTEGER NOT NULL REFERENCES games,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX lapses_by_user ON lapses (user_id, guild_id);
