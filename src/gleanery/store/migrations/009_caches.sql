-- What is kept so that work is not done twice.

-- What a miner made of one document alone, which no other document can change.
CREATE TABLE readings (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    kind TEXT NOT NULL,            -- 'sentences' for tables, 'statements' for classes
    version BLOB NOT NULL,         -- a digest of the program, the model and whatever else made it
    content BLOB NOT NULL,         -- compressed with zlib
    UNIQUE (document, kind)
) STRICT;
