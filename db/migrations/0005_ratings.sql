-- What each result did to its player's rating: the rating after it, and the change.
ALTER TABLE results ADD COLUMN rating INTEGER;
ALTER TABLE results ADD COLUMN change INTEGER;
ALTER TABLE results ADD COLUMN won INTEGER;
CREATE INDEX results_by_game ON results (game_id);
CREATE INDEX results_by_user ON results (user_id, guild_id, finished_at);

-- Each player's record on a server: over all games, whose `game_name` is empty, and in each.
CREATE TABLE records (
    guild_id INTEGER NOT NULL,
    game_name TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    missed INTEGER NOT NULL,
    luck REAL NOT NULL,
    -- As in their latest game.
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, game_name, user_id)
) WITHOUT ROWID;
CREATE INDEX records_by_user ON records (user_id);

-- The last log entry that the member's DMs have told them of.
ALTER TABLE members ADD COLUMN told_to INTEGER NOT NULL DEFAULT 0;

-- These take more than SQL. The bot does each when it starts, and removes its fact.
INSERT INTO facts VALUES ('upgrade: ratings', ''), ('upgrade: holders', '');
