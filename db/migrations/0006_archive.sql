-- The names of the people in a note, as they were then.
ALTER TABLE entries ADD COLUMN by_name TEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN about_name TEXT NOT NULL DEFAULT '';

-- A finished game's log, in blocks of entries. Each blob is their JSON, a line each, compressed
-- with zlib. An entry that names people keeps its row too, with an empty record.
CREATE TABLE packed_entries (
    game_id INTEGER NOT NULL REFERENCES games,
    first INTEGER NOT NULL,
    records BLOB NOT NULL,
    positions BLOB NOT NULL,
    PRIMARY KEY (game_id, first)
);

-- Who has asked to be forgotten, and is still named in a game that was not over, or unreadable.
CREATE TABLE forget_requests (
    game_id INTEGER NOT NULL REFERENCES games,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;

-- The servers that the bot is no longer in, and when their data is deleted.
CREATE TABLE removals (
    guild_id INTEGER PRIMARY KEY,
    delete_at REAL NOT NULL
);

CREATE INDEX games_by_guild ON games (guild_id);

-- The bot packs the games that are already over one after another, in the background.
INSERT INTO outbox (game_id, lane, due_at, letter)
SELECT id, 0, 0, CAST('{"type":"Archive"}' AS BLOB) FROM games WHERE NOT is_open;
INSERT INTO facts VALUES ('upgrade: secrets', '');
