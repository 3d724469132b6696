-- How many truces each holder of each seat has kept and broken, as far as the public knows.
CREATE TABLE truce_records (
    game_id INTEGER NOT NULL REFERENCES games,
    seat TEXT NOT NULL,
    holder INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    kept INTEGER NOT NULL,
    broken INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat, holder)
) WITHOUT ROWID;
CREATE INDEX truce_records_by_user ON truce_records (user_id, guild_id);
