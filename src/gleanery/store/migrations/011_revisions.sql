-- What tells a program that the facts and documents which it holds in memory are out of date.
ALTER TABLE runs ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;  -- random
ALTER TABLE state ADD COLUMN edits INTEGER NOT NULL DEFAULT 0; -- that leave `revision` as it is
CREATE TRIGGER document_moved AFTER UPDATE OF id, source ON documents BEGIN
    UPDATE state SET edits = edits + 1;
END;
CREATE TRIGGER page_stored AFTER INSERT ON pages BEGIN UPDATE state SET edits = edits + 1; END;
CREATE TRIGGER page_changed AFTER UPDATE ON pages BEGIN UPDATE state SET edits = edits + 1; END;

-- The confidences that corrections changed. One verdict may move those of a whole table, so they
-- are kept together for the 64 facts whose keys start at 64 * `block`.
CREATE TABLE certainties (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    block INTEGER NOT NULL,
    list TEXT NOT NULL,        -- JSON array, with null where a confidence is as it was mined
    PRIMARY KEY (run, block)
) STRICT, WITHOUT ROWID;
INSERT INTO certainties
WITH RECURSIVE places(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM places WHERE n < 63)
SELECT run, block, (
    SELECT json_group_array((
        SELECT certainty FROM facts WHERE key = 64 * block + n AND facts.run = blocks.run
    )) FROM places
) FROM (SELECT DISTINCT run, key / 64 AS block FROM facts WHERE certainty NOT NULL) AS blocks;

DROP VIEW shown_facts;
CREATE VIEW shown_facts AS
SELECT facts.key, facts.id, runs.miner, predicate, status,
    coalesce(json_extract(list, '$[' || (facts.key % 64) || ']'), confidence) AS confidence,
    nullif(corrected, '') AS corrected,
    (SELECT group_concat(value, '; ') FROM json_each(wordings)) AS found_by,
    question_id, questions.title AS question
FROM facts JOIN runs ON runs.key = facts.run LEFT JOIN questions ON questions.id = question_id
    LEFT JOIN certainties ON certainties.run = facts.run AND block = facts.key / 64
WHERE shown;
ALTER TABLE facts DROP COLUMN certainty;

DROP INDEX facts_by_run;
CREATE INDEX facts_by_run ON facts (run, predicate, shown);
CREATE INDEX facts_marked ON facts (run, mined, shown, corrected)
WHERE NOT mined OR NOT shown OR corrected != '';
