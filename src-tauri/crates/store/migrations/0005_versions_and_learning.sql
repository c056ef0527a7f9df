ALTER TABLE entries ADD COLUMN changed_at INTEGER; -- Unix seconds

-- Every version that has been replaced or removed, in the order of those changes.
CREATE TABLE past_entries (
    change INTEGER PRIMARY KEY AUTOINCREMENT,
    version INTEGER NOT NULL,
    id TEXT NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    examples TEXT NOT NULL,
    url TEXT,
    tags TEXT NOT NULL,
    internal INTEGER NOT NULL,
    changed_at INTEGER,
    retired_at INTEGER NOT NULL, -- Unix seconds
    outdates INTEGER NOT NULL -- more changed than examples and tags
) STRICT;

CREATE INDEX past_entries_by_id ON past_entries (id, change);

-- The latest change to the FAQ at each of these moments.
ALTER TABLE tickets ADD COLUMN drafted_after INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tickets ADD COLUMN approved_after INTEGER NOT NULL DEFAULT 0;

-- The entries that an approved reply draws on.
CREATE TABLE citations (
    ticket INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
    entry TEXT NOT NULL,
    PRIMARY KEY (ticket, entry)
) STRICT, WITHOUT ROWID;

CREATE INDEX citations_by_entry ON citations (entry);

INSERT OR IGNORE INTO citations
SELECT tickets.id, value FROM tickets, json_each(decision, '$.citations')
WHERE outcome IN ('"unchanged"', '"edited"');

CREATE TABLE watched_folder (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    folder TEXT NOT NULL,
    stamp TEXT NOT NULL DEFAULT '', -- of its files when they were last read
    problems TEXT NOT NULL DEFAULT '[]', -- JSON
    is_behind INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE watched_entries (
    id TEXT PRIMARY KEY,
    file TEXT NOT NULL,
    place TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- A ticket's redacted question. With an entry it is an example and a golden case, and without one a gap.
CREATE TABLE questions (
    ticket INTEGER PRIMARY KEY REFERENCES tickets ON DELETE CASCADE,
    question TEXT NOT NULL,
    entry TEXT,
    is_reviewed INTEGER NOT NULL DEFAULT 0, -- an example may be exported, and a gap is dismissed
    checked_up_to INTEGER NOT NULL DEFAULT 0, -- the latest version of any entry that a gap was held against
    indexed_with TEXT NOT NULL DEFAULT '',
    vector BLOB
) STRICT;

CREATE INDEX questions_by_entry ON questions (entry);
CREATE INDEX questions_by_recipe ON questions (indexed_with, entry);

INSERT INTO questions (ticket, question)
SELECT ticket, trace ->> 'message' FROM traces
WHERE id IN (SELECT max(id) FROM traces GROUP BY ticket) AND trace ->> 'message' NOTNULL
    AND trace ->> '$.reasons[0].code' IN ('no_answer', 'low_confidence');
