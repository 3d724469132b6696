-- The message that shows each open lobby.
CREATE TABLE lobby_posts (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    post BLOB NOT NULL
);

-- Which of the games a result is from, so that a leaderboard can be narrowed to one.
ALTER TABLE results ADD COLUMN game_name TEXT NOT NULL DEFAULT '';
UPDATE results SET game_name = coalesce((
    SELECT CASE WHEN json_valid(CAST(snapshot AS TEXT))
        THEN json_extract(CAST(snapshot AS TEXT), '$.game_name') END
    FROM games WHERE id = game_id
), '');

CREATE INDEX finished_games_by_guild ON games (guild_id, updated_at) WHERE NOT is_open;
