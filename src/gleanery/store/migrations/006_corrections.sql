-- For a file with numbered pages: the offset in `text` at which each starts, as a JSON array.
ALTER TABLE documents ADD COLUMN page_starts TEXT NOT NULL DEFAULT '[]';

-- Keyed by meaning and anchored by quote, with no reference to a row of another table, so that
-- a correction outlives runs, documents and parsers. Earlier formats had the table, but no rows.
DROP TABLE corrections;
CREATE TABLE corrections (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    made TEXT NOT NULL,
    correction TEXT NOT NULL   -- JSON, as in an exported file of corrections
) STRICT;

-- What was asked, so that it can be asked again after its saved answer has gone.
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    miner TEXT NOT NULL,
    title TEXT NOT NULL,
    asked TEXT NOT NULL,       -- JSON: all that is needed to ask it again
    layout TEXT NOT NULL DEFAULT '{}',  -- JSON: the columns that the user renamed or hid
    made TEXT NOT NULL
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
ALTER TABLE facts ADD COLUMN id TEXT NOT NULL DEFAULT '';  -- what a user calls it to correct it
ALTER TABLE arguments ADD COLUMN corrected TEXT NOT NULL DEFAULT '';
ALTER TABLE evidence ADD COLUMN page INTEGER;
UPDATE facts SET shown = 0 WHERE status = 'premise';
