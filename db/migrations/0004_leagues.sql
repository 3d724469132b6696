CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    -- Nothing is due in this league before then.
    wake_at REAL,
    -- Rises whenever the league is woken, so that work which began earlier cannot put it to sleep.
    wakes INTEGER NOT NULL DEFAULT 0,
    snapshot BLOB NOT NULL
);
CREATE UNIQUE INDEX one_open_league_per_channel ON leagues (channel_id) WHERE is_open;
CREATE INDEX leagues_by_guild ON leagues (guild_id);
CREATE INDEX leagues_by_wake ON leagues (wake_at) WHERE wake_at IS NOT NULL;

-- Everyone who is named in a league's snapshot.
CREATE TABLE league_members (
    user_id INTEGER NOT NULL,
    league_id INTEGER NOT NULL REFERENCES leagues,
    PRIMARY KEY (user_id, league_id)
) WITHOUT ROWID;
