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

-- What a miner made of one document alone, which no other document can change.
CREATE TABLE readings (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    kind TEXT NOT NULL,            -- 'sentences' for tables, 'statements' for classes
    version BLOB NOT NULL,         -- a digest of the program, the model and whatever else made it
    content BLOB NOT NULL,         -- compressed with zlib
    UNIQUE (document, kind)
) STRICT;

-- Views for SQL clients, described in docs/sql.md. They use only SQLite's own functions, and none
-- that is newer than STRICT tables (3.37).

-- What the saved answers show, as the user has corrected them. The other views start from it.
CREATE VIEW shown_facts AS
SELECT facts.key, facts.id, runs.miner, predicate, status,
    coalesce(certainty, confidence) AS confidence,
    nullif(corrected, '') AS corrected,
    (SELECT group_concat(value, '; ') FROM json_each(wordings)) AS found_by,
    question_id, questions.title AS question
FROM facts JOIN runs ON runs.key = run LEFT JOIN questions ON questions.id = question_id
WHERE shown;

CREATE VIEW events AS
SELECT id, predicate AS event,
    (SELECT group_concat(role || ': ' || text, '; ') FROM (
        SELECT role, text FROM arguments WHERE fact = f.key ORDER BY key
    )) AS summary,
    status, confidence, corrected, found_by AS verbs, question_id, question
FROM shown_facts AS f WHERE miner = 'tables';

CREATE VIEW event_values AS
SELECT f.id, predicate AS event, role, text, a.type, entities.id AS entity,
    iif(json_type(value) = 'text', json_extract(value, '$'), NULL) AS date,
    json_extract(value, '$.amount') AS amount,
    json_extract(value, '$.currency') AS currency,
    json_extract(value, '$.unit') AS unit,
    status, confidence,
    coalesce(nullif(a.corrected, ''), nullif(f.corrected, 'edited')) AS corrected,
    question_id, question
FROM shown_facts AS f JOIN arguments AS a ON fact = f.key
    LEFT JOIN entities ON entities.key = a.entity
WHERE miner = 'tables';

CREATE VIEW people AS
SELECT id,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'name' ORDER BY key) AS name,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'position' ORDER BY key) AS position,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'status' ORDER BY key) AS status,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'email' ORDER BY key) AS email,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'phone' ORDER BY key) AS phone,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'homepage' ORDER BY key) AS homepage,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'orcid' ORDER BY key) AS orcid,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'titles' ORDER BY key) AS titles,
    (SELECT group_concat(text, '; ') FROM (
        SELECT text FROM arguments WHERE fact = f.key AND role = 'aliases' ORDER BY key
    )) AS aliases,
    confidence, corrected, found_by, question_id, question
FROM shown_facts AS f WHERE miner = 'site' AND predicate = 'person';

CREATE VIEW papers AS
SELECT id,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'title' ORDER BY key) AS title,
    (SELECT group_concat(text, '; ') FROM (
        SELECT text FROM arguments WHERE fact = f.key AND role = 'authors' ORDER BY key
    )) AS authors,
    (SELECT iif(text GLOB '[0-9][0-9][0-9][0-9]', CAST(text AS INTEGER), text)
        FROM arguments WHERE fact = f.key AND role = 'year' ORDER BY key) AS year,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'venue' ORDER BY key) AS venue,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'doi' ORDER BY key) AS doi,
    (SELECT group_concat(text, '; ') FROM (
        SELECT text FROM arguments WHERE fact = f.key AND role = 'members' ORDER BY key
    )) AS members,
    confidence, corrected, found_by, question_id, question
FROM shown_facts AS f WHERE miner = 'site' AND predicate = 'paper';

CREATE VIEW paper_authors AS
SELECT id, row_number() OVER (PARTITION BY f.key ORDER BY a.key) AS position, text AS author,
    coalesce(nullif(a.corrected, ''), nullif(f.corrected, 'edited')) AS corrected,
    question_id, question
FROM shown_facts AS f JOIN arguments AS a ON fact = f.key
WHERE miner = 'site' AND predicate = 'paper' AND role = 'authors';

CREATE VIEW records AS
SELECT id,
    (SELECT documents.id FROM evidence JOIN documents ON documents.key = document
        WHERE fact = f.key ORDER BY evidence.rowid) AS page,
    (SELECT json_group_object(role, json(texts)) FROM (
        SELECT role, json_group_array(text) AS texts
        FROM (SELECT * FROM arguments WHERE fact = f.key ORDER BY key)
        GROUP BY role ORDER BY min(key)
    )) AS fields,
    confidence, corrected, found_by, question_id, question
FROM shown_facts AS f WHERE miner = 'records';

CREATE VIEW record_values AS
SELECT id, role AS field, text, confidence,
    coalesce(nullif(a.corrected, ''), nullif(f.corrected, 'edited')) AS corrected,
    question_id, question
FROM shown_facts AS f JOIN arguments AS a ON fact = f.key
WHERE miner = 'records';

CREATE VIEW relations AS
SELECT id,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'subject' ORDER BY key) AS subject,
    predicate AS relation,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'object' ORDER BY key) AS object,
    status = 'inferred' AS inferred,
    (SELECT group_concat(sentence, '; ') FROM (
        SELECT s.text || '''s ' || p.predicate || ' is ' || o.text AS sentence
        FROM premises JOIN facts AS p ON p.key = premise
            JOIN arguments AS s ON s.fact = p.key AND s.role = 'subject'
            JOIN arguments AS o ON o.fact = p.key AND o.role = 'object'
        WHERE premises.fact = f.key ORDER BY step
    )) AS because,
    confidence, corrected, found_by, question_id, question
FROM shown_facts AS f WHERE miner = 'relations';

CREATE VIEW instances AS
SELECT id,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'class' ORDER BY key) AS class,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'instance' ORDER BY key) AS instance,
    (SELECT group_concat(text, '; ') FROM (
        SELECT text FROM arguments WHERE fact = f.key AND role = 'variant' ORDER BY key
    )) AS variants,
    iif(status = 'stated', NULL, status = 'new') AS new,
    confidence, corrected, found_by, question_id, question
FROM shown_facts AS f WHERE miner = 'classes';

CREATE VIEW attributes AS
SELECT id,
    (SELECT text FROM arguments WHERE fact = f.key AND role = 'class' ORDER BY key) AS class,
    text AS attribute,
    coalesce(json_extract(value, '$.searches'), 0) AS searches,
    coalesce(json_extract(value, '$.mentions'), 0) AS mentions,
    confidence, f.corrected, found_by, question_id, question
FROM shown_facts AS f JOIN arguments AS a ON fact = f.key AND role = 'attribute'
WHERE miner = 'attributes';

-- Without a role, a quote supports the whole fact.
CREATE VIEW quotes AS
SELECT f.id, role, a.text AS value, quote, documents.id AS document, documents.title, date, page,
    field AS part, start, "end",
    coalesce(nullif(a.corrected, ''), iif(role IS NULL, f.corrected, nullif(f.corrected, 'edited')))
        AS corrected,
    question_id, question
FROM shown_facts AS f JOIN evidence ON evidence.fact = f.key
    JOIN documents ON documents.key = document
    LEFT JOIN arguments AS a ON a.key = argument;

CREATE INDEX facts_by_id ON facts (id);
