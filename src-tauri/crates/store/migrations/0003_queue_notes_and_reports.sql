ALTER TABLE tickets ADD COLUMN origin TEXT NOT NULL DEFAULT '"command"'; -- JSON
-- The next message came before this one was answered, and one reply answers both.
ALTER TABLE tickets ADD COLUMN folded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tickets ADD COLUMN accepted INTEGER NOT NULL DEFAULT 0; -- the agent confirmed the restatement
ALTER TABLE tickets ADD COLUMN inserted TEXT NOT NULL DEFAULT '[]'; -- JSON: entries that the agent quoted from
ALTER TABLE tickets ADD COLUMN reply_is_older INTEGER NOT NULL DEFAULT 0; -- than the draft
ALTER TABLE tickets ADD COLUMN waiting_since INTEGER; -- when the oldest message that it answers came
ALTER TABLE tickets ADD COLUMN closed_at INTEGER; -- closed with no reply
ALTER TABLE tickets ADD COLUMN outcome TEXT; -- JSON: what became of the draft

UPDATE tickets SET outcome = iif(reply = decision ->> 'reply', '"unchanged"', '"edited"')
WHERE approved_at IS NOT NULL AND decision IS NOT NULL;

CREATE INDEX tickets_by_arrival ON tickets (received_at);

-- One narrow row for each conversation, so that a queue is sorted and counted without reading a draft.
CREATE TABLE queue (
    ticket INTEGER PRIMARY KEY REFERENCES tickets ON DELETE CASCADE, -- its latest
    conversation TEXT NOT NULL UNIQUE,
    lane TEXT, -- JSON; null while it needs a draft
    priority TEXT NOT NULL, -- JSON
    waiting_since INTEGER NOT NULL, -- Unix seconds, as are the next two
    snoozed_until INTEGER NOT NULL DEFAULT 0,
    done_at INTEGER
) STRICT;

INSERT INTO queue (ticket, conversation, lane, priority, waiting_since, done_at)
SELECT id, conversation, decision -> 'lane', coalesce(decision -> 'priority', '"normal"'), received_at, approved_at
FROM tickets WHERE id IN (SELECT max(id) FROM tickets GROUP BY conversation);

-- What the agent did after the draft.
UPDATE queue SET
    lane = CASE steer WHEN 'escalate' THEN '"escalate"' WHEN 'hold' THEN iif(priority = '"high"', lane, '"hold"') END,
    priority = iif(steer = 'escalate', '"high"', priority)
FROM (
    SELECT id, steers ->> '$[#-1]' AS steer FROM tickets
    WHERE json_array_length(steers) > coalesce(memory ->> 'steers', 0)
)
WHERE ticket = id AND lane IS NOT NULL;

CREATE VIRTUAL TABLE ticket_words USING fts5 (
    name, message, content = 'tickets', content_rowid = 'id', tokenize = 'unicode61 remove_diacritics 2'
);
INSERT INTO ticket_words (ticket_words, rank) VALUES ('secure-delete', 1);
INSERT INTO ticket_words (ticket_words) VALUES ('rebuild');

CREATE TRIGGER tickets_add_words AFTER INSERT ON tickets BEGIN
    INSERT INTO ticket_words (rowid, name, message) VALUES (new.id, new.name, new.message);
END;

CREATE TRIGGER tickets_drop_words AFTER DELETE ON tickets BEGIN
    INSERT INTO ticket_words (ticket_words, rowid, name, message) VALUES ('delete', old.id, old.name, old.message);
END;

CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    ticket INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
    written_at INTEGER NOT NULL, -- Unix seconds
    text TEXT NOT NULL
) STRICT;

CREATE INDEX notes_by_ticket ON notes (ticket);

-- The latest evaluation.
CREATE TABLE report (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    made_at INTEGER NOT NULL, -- Unix seconds
    report TEXT NOT NULL -- JSON, with no personal data
) STRICT;
