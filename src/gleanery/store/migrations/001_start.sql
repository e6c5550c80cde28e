-- One row. `revision` goes up whenever something that a run reads has changed.
CREATE TABLE state (revision INTEGER NOT NULL) STRICT;
INSERT INTO state VALUES (0);

-- Documents ---------------------------------------------------------------------------------

CREATE TABLE documents (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL,
    number INTEGER,            -- its place in `source`, where that is all that identifies it
    digest BLOB NOT NULL,      -- of everything below; samples are taken in this order
    reader TEXT NOT NULL,
    date TEXT,
    fields TEXT NOT NULL,      -- JSON object
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    original TEXT              -- the markup that `text` was taken from
) STRICT;
CREATE INDEX documents_by_digest ON documents (digest, id);
CREATE INDEX documents_by_source ON documents (source, number);

CREATE TABLE passages (
    key INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    field TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL
) STRICT;
CREATE INDEX passages_by_document ON passages (document);
CREATE VIRTUAL TABLE passage_index USING fts5(
    words, content = '', tokenize = 'unicode61 remove_diacritics 2'
);

-- The files and lines that gave no document when they were last added.
CREATE TABLE problems (
    source TEXT NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT NOT NULL,
    line INTEGER
) STRICT;
CREATE INDEX problems_by_source ON problems (source);

CREATE TABLE parses (
    digest BLOB NOT NULL UNIQUE,   -- of the model and the sentence
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    parse BLOB NOT NULL
) STRICT;
CREATE INDEX parses_by_document ON parses (document);

-- Runs and what they found ------------------------------------------------------------------

CREATE TABLE runs (
    key INTEGER PRIMARY KEY,
    miner TEXT NOT NULL,
    question TEXT NOT NULL,    -- JSON: the query and its options
    inputs TEXT NOT NULL,      -- JSON: revision, model and program; stale if any differs now
    finished TEXT NOT NULL,
    report TEXT NOT NULL,      -- JSON: what the miner says beside its facts
    UNIQUE (miner, question)
) STRICT;

CREATE TABLE entities (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,   -- made from the name, so the same in every run
    name TEXT NOT NULL,
    type TEXT NOT NULL
) STRICT;

-- A fact is a predicate with any number of arguments: an event, a relation, a class member.
CREATE TABLE facts (
    key INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    predicate TEXT NOT NULL,
    status TEXT NOT NULL,
    confidence REAL NOT NULL,
    wordings TEXT NOT NULL     -- JSON array: the words or rules that it was found by
) STRICT;
CREATE INDEX facts_by_run ON facts (run, predicate);

CREATE TABLE arguments (
    key INTEGER PRIMARY KEY,
    fact INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
    role TEXT NOT NULL,
    text TEXT NOT NULL,
    type TEXT NOT NULL,
    value TEXT,                -- JSON
    entity INTEGER REFERENCES entities
) STRICT;
CREATE INDEX arguments_by_fact ON arguments (fact);
CREATE INDEX arguments_by_entity ON arguments (entity) WHERE entity IS NOT NULL;

-- The words behind one argument or, where `argument` is null, behind the whole fact.
CREATE TABLE evidence (
    fact INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
    argument INTEGER,
    document INTEGER NOT NULL REFERENCES documents,
    field TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    quote TEXT NOT NULL
) STRICT;
CREATE INDEX evidence_by_fact ON evidence (fact);
CREATE INDEX evidence_by_document ON evidence (document);

-- An inferred fact follows from these.
CREATE TABLE premises (
    fact INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
    premise INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
    PRIMARY KEY (fact, premise)
) STRICT, WITHOUT ROWID;
CREATE INDEX premises_by_premise ON premises (premise);

-- A run goes with any document that it cites, and an entity with its last mention.
CREATE TRIGGER forget_runs BEFORE DELETE ON documents BEGIN
    DELETE FROM runs WHERE key IN (
        SELECT run FROM evidence JOIN facts ON facts.key = fact WHERE document = old.key
    );
END;
CREATE TRIGGER forget_entities AFTER DELETE ON arguments WHEN old.entity IS NOT NULL BEGIN
    DELETE FROM entities WHERE key = old.entity
        AND NOT EXISTS (SELECT 1 FROM arguments WHERE entity = old.entity);
END;

-- What users supply -------------------------------------------------------------------------

CREATE TABLE listed_types (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    parent TEXT NOT NULL,
    members TEXT NOT NULL      -- JSON array
) STRICT;

-- Keyed by meaning and anchored by quote, with no reference to a row of another table, so that
-- a correction outlives runs, documents and parsers.
CREATE TABLE corrections (
    key INTEGER PRIMARY KEY,
    action TEXT NOT NULL,      -- accept, reject, edit, add, merge or split
    kind TEXT NOT NULL,        -- what is corrected: a fact, an argument, a pattern, an entity
    target TEXT NOT NULL,      -- JSON: predicate, roles and names that identify it
    replacement TEXT,          -- JSON
    anchor TEXT,               -- JSON: document id, quote, and the text before and after it
    made TEXT NOT NULL,
    undone TEXT
) STRICT;
CREATE INDEX corrections_by_target ON corrections (kind, target);
