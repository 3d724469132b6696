-- A delivery that is about no game, such as a league's, belongs to a server instead.
CREATE TABLE new_outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER REFERENCES games,
    -- The user or channel that it goes to.
    lane INTEGER NOT NULL,
    due_at REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    letter BLOB NOT NULL,
    guild_id INTEGER
);
-- An id is part of a nonce, so none may be given out again.
INSERT INTO sqlite_sequence SELECT 'new_outbox', seq FROM sqlite_sequence WHERE name = 'outbox';
INSERT INTO new_outbox SELECT *, NULL FROM outbox;
DROP TABLE outbox;
ALTER TABLE new_outbox RENAME TO outbox;
CREATE INDEX outbox_by_due ON outbox (due_at);
CREATE INDEX outbox_by_lane ON outbox (lane, id);

-- The outbox now wakes leagues.
INSERT INTO outbox (guild_id, lane, due_at, letter)
SELECT guild_id, -(1 << 40) - id, 0, CAST(json_object('type', 'RunLeague', 'league_id', id) AS BLOB)
FROM leagues WHERE wake_at IS NOT NULL;
DROP INDEX leagues_by_wake;
-- Its columns `wake_at` and `wakes` stay unused, since dropping one would need SQLite 3.35.

-- Every message that the bot keeps current. Each belongs to a game, or else to a server.
CREATE TABLE posts (
    name TEXT PRIMARY KEY,
    game_id INTEGER REFERENCES games,
    guild_id INTEGER,
    post BLOB NOT NULL
) WITHOUT ROWID;
INSERT INTO posts SELECT 'turn ' || game_id, game_id, NULL, post FROM map_posts;
INSERT INTO posts
SELECT 'lobby ' || id, id, NULL, CAST(json_set(CAST(post AS TEXT), '$.channel', channel_id) AS BLOB)
FROM lobby_posts JOIN games ON id = game_id;
INSERT INTO posts
SELECT 'league ' || id, NULL, guild_id,
    CAST(json_object('channel', channel_id, 'message', message) AS BLOB)
FROM (SELECT *, json_extract(CAST(snapshot AS TEXT), '$.sign_up_message') AS message FROM leagues)
WHERE message IS NOT NULL;
DROP TABLE map_posts;
DROP TABLE lobby_posts;
