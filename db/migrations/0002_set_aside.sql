-- The snapshot was found unreadable, and the game has not been saved since.
ALTER TABLE games ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;
