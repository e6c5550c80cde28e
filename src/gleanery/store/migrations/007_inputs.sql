-- `is_foreign` and `scope_terms` are Python functions that `database.py` lends to migrations.

-- The documents that are not in the parser's language.
CREATE TABLE foreign_documents (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE
) STRICT;
INSERT INTO foreign_documents SELECT key FROM documents WHERE is_foreign(title, text);

-- The other sources that have a document too. It stays for as long as one of them does.
CREATE TABLE copies (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    source TEXT NOT NULL,
    PRIMARY KEY (document, source)
) STRICT, WITHOUT ROWID;
CREATE INDEX copies_by_source ON copies (source);

-- The mount points that sources were read under: files don't count as deleted while one is absent.
CREATE TABLE mounts (folder TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The stored documents that the relation model learned from, by id. It goes when one is removed.
CREATE TABLE trained_on (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TRIGGER new_model AFTER INSERT ON relation_model BEGIN DELETE FROM trained_on; END;
CREATE TRIGGER no_model AFTER DELETE ON relation_model BEGIN DELETE FROM trained_on; END;

-- These three let a question count and sample its documents without reading them all.
CREATE TABLE dates (
    date TEXT PRIMARY KEY,     -- empty for the undated
    documents INTEGER NOT NULL,
    foreign_documents INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO dates
    SELECT coalesce(date, ''), count(*), sum(key IN foreign_documents) FROM documents GROUP BY 1;

CREATE TABLE field_names (name TEXT PRIMARY KEY, documents INTEGER NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO field_names SELECT f.key, count(*) FROM documents, json_each(fields) AS f GROUP BY 1;

-- A row for each document, with a term for its date and a hash for each value of its fields.
CREATE VIRTUAL TABLE scope_index USING fts5(
    terms, tokenize = 'ascii', detail = 'none', columnsize = 0
);
INSERT INTO scope_index (rowid, terms) SELECT key, scope_terms(date, fields) FROM documents;

-- Whether the indexes still hold the words of deleted documents, which merging them drops.
ALTER TABLE state ADD COLUMN residue INTEGER NOT NULL DEFAULT 0;
INSERT INTO passage_index (passage_index) VALUES ('optimize');
-- Writing 16 MB of new entries at a time, and not 1, makes indexing a fifth quicker.
INSERT INTO passage_index (passage_index, rank) VALUES ('hashsize', 16777216);
