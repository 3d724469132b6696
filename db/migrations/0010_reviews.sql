-- A finished game's review: the part that everybody sees, whose seat is '', and each seat's own.
CREATE TABLE reviews (
    game_id INTEGER NOT NULL REFERENCES games,
    seat TEXT NOT NULL,
    review BLOB NOT NULL,
    PRIMARY KEY (game_id, seat)
);

-- How many rivals each user put out in each game, and how many honours they earned.
CREATE TABLE feats (
    game_id INTEGER NOT NULL REFERENCES games,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    eliminations INTEGER NOT NULL,
    honours INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX feats_by_user ON feats (user_id, guild_id);
