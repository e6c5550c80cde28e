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
