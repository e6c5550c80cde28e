-- For a file with numbered pages: the offset in `text` at which each starts, as a JSON array.
ALTER TABLE documents ADD COLUMN page_starts TEXT NOT NULL DEFAULT '[]';

-- What was asked, so that it can be asked again after its saved answer has gone.
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    miner TEXT NOT NULL,
    question TEXT NOT NULL,    -- as in `runs`
    title TEXT NOT NULL,
    asked TEXT NOT NULL,       -- JSON: all that is needed to ask it again
    layout TEXT NOT NULL DEFAULT '{}',  -- JSON: the columns that the user renamed or hid
    used TEXT NOT NULL
) STRICT;

ALTER TABLE runs ADD COLUMN question_id TEXT NOT NULL DEFAULT '';
-- A digest of the corrections that `shown`, `certainty` and `corrected` reflect.
ALTER TABLE runs ADD COLUMN corrections TEXT;

-- A run keeps what its miner found, so that corrections can be undone. A fact that the user changed
-- is no longer `shown`, and a copy that is not `mined` stands in for it.
ALTER TABLE facts ADD COLUMN patterns TEXT NOT NULL DEFAULT '[]';
ALTER TABLE facts ADD COLUMN mined INTEGER NOT NULL DEFAULT 1;
ALTER TABLE facts ADD COLUMN doubtful INTEGER NOT NULL DEFAULT 0;  -- mined, but too unsure to show
ALTER TABLE facts ADD COLUMN shown INTEGER NOT NULL DEFAULT 1;
ALTER TABLE facts ADD COLUMN certainty REAL;  -- its confidence, where corrections changed that
ALTER TABLE facts ADD COLUMN corrected TEXT NOT NULL DEFAULT '';
ALTER TABLE arguments ADD COLUMN corrected TEXT NOT NULL DEFAULT '';
ALTER TABLE evidence ADD COLUMN page INTEGER;
UPDATE facts SET shown = 0 WHERE status = 'premise';
