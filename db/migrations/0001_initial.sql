-- Times are seconds since 1970. Snapshots, records and settings are JSON.

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    channel_id INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    -- Rises with every write, so that a write based on an older read can be refused.
    sequence INTEGER NOT NULL,
    -- Nothing is due in this game before then.
    wake_at REAL,
    updated_at REAL NOT NULL,
    snapshot BLOB NOT NULL
);
CREATE UNIQUE INDEX one_open_game_per_channel ON games (channel_id) WHERE is_open;
CREATE INDEX games_by_channel ON games (channel_id, is_open, updated_at);
CREATE INDEX open_games_by_guild ON games (guild_id) WHERE is_open;
CREATE INDEX games_by_wake ON games (wake_at, channel_id) WHERE wake_at IS NOT NULL;

-- Everyone who is named in a game's snapshot.
CREATE TABLE members (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;

CREATE TABLE entries (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    -- The entry that this one carries on from. After a rollback that is not the one before.
    follows INTEGER NOT NULL,
    -- The people in a note. They are kept out of the record so that they can be forgotten.
    by_user INTEGER,
    about_user INTEGER,
    record BLOB NOT NULL,
    -- The game after this entry, compressed with zlib.
    position BLOB,
    PRIMARY KEY (game_id, number)
);
CREATE INDEX entries_by_user ON entries (by_user) WHERE by_user IS NOT NULL;
CREATE INDEX entries_about_user ON entries (about_user) WHERE about_user IS NOT NULL;

CREATE TABLE checkpoints (
    game_id INTEGER NOT NULL REFERENCES games,
    name TEXT NOT NULL COLLATE NOCASE,
    entry INTEGER NOT NULL,
    PRIMARY KEY (game_id, name)
) WITHOUT ROWID;

-- The message that carries each game's newest map.
CREATE TABLE map_posts (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    post BLOB NOT NULL
);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games,
    -- The user or channel that it goes to.
    lane INTEGER NOT NULL,
    due_at REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    letter BLOB NOT NULL
);
CREATE INDEX outbox_by_due ON outbox (due_at);
CREATE INDEX outbox_by_lane ON outbox (lane, id);

CREATE TABLE results (
    game_id INTEGER NOT NULL REFERENCES games,
    guild_id INTEGER NOT NULL,
    user_id INTEGER,
    finished_at REAL NOT NULL,
    result BLOB NOT NULL
);
CREATE INDEX results_by_guild ON results (guild_id, finished_at, game_id);

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    preferences BLOB NOT NULL
);

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings BLOB NOT NULL
);

-- A game keeps its map when the server takes it off its list.
CREATE TABLE maps (
    digest TEXT PRIMARY KEY,
    data BLOB NOT NULL
);

CREATE TABLE outages (
    began REAL NOT NULL,
    ended REAL NOT NULL
);

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
