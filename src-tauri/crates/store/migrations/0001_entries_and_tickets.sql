-- A changed entry is a new row, so a version is never used twice.
CREATE TABLE entries (
    version INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    examples TEXT NOT NULL, -- a JSON list
    url TEXT,
    tags TEXT NOT NULL, -- a JSON list
    internal INTEGER NOT NULL,
    indexed_with TEXT NOT NULL -- how its vectors and terms were made
) STRICT;

CREATE INDEX entries_by_recipe ON entries (indexed_with);
CREATE INDEX internal_entries ON entries (id) WHERE internal;

CREATE TABLE vectors (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    is_passage INTEGER NOT NULL, -- otherwise a title or an example question
    vector BLOB NOT NULL,
    text TEXT NOT NULL
) STRICT;

CREATE INDEX vectors_by_entry ON vectors (entry, is_passage);

-- One row for each passage, under its id in `vectors`. The words arrive stemmed.
CREATE VIRTUAL TABLE terms USING fts5 (questions, passage, tokenize = 'ascii');
INSERT INTO terms (terms, rank) VALUES ('secure-delete', 1);
CREATE VIRTUAL TABLE term_counts USING fts5vocab (terms, row);

CREATE TRIGGER vectors_drop_terms AFTER DELETE ON vectors BEGIN
    DELETE FROM terms WHERE rowid = old.id;
END;

CREATE TABLE tickets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    received_at INTEGER NOT NULL, -- Unix seconds
    name TEXT,
    message TEXT NOT NULL,
    spoken INTEGER NOT NULL,
    decision TEXT, -- JSON; null until it is drafted
    reply TEXT, -- the agent's text; null until they edit or approve
    approved_at INTEGER
) STRICT;
