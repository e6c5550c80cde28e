-- What the question-answering reader made of a passage.
CREATE TABLE answers (
    digest BLOB NOT NULL UNIQUE,   -- of the model and its input
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    answer BLOB NOT NULL
) STRICT;
CREATE INDEX answers_by_document ON answers (document);

-- JSON array: the reader's questions and the patterns that found the value.
ALTER TABLE arguments ADD COLUMN finders TEXT NOT NULL DEFAULT '[]';
