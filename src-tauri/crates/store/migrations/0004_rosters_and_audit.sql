-- What has been masked in each conversation, with the values.
CREATE TABLE rosters (
    conversation TEXT PRIMARY KEY,
    customer TEXT, -- the words of their name, sorted and in lower case
    roster TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX rosters_by_customer ON rosters (customer);

-- Finds the conversations in which a name or a contact detail stands.
CREATE TABLE fingerprints (
    fingerprint TEXT NOT NULL,
    conversation TEXT NOT NULL REFERENCES rosters ON DELETE CASCADE,
    is_own INTEGER NOT NULL, -- the customer gave it as theirs
    PRIMARY KEY (fingerprint, conversation)
) STRICT, WITHOUT ROWID;

CREATE INDEX fingerprints_by_conversation ON fingerprints (conversation);

-- When an agent last edited, settled, reopened or steered the conversation, in Unix seconds.
ALTER TABLE queue ADD COLUMN touched_at INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER tickets_touch_queue AFTER UPDATE OF reply, approved_at, closed_at, steers ON tickets
WHEN (old.reply, old.approved_at, old.closed_at, old.steers) IS NOT (new.reply, new.approved_at, new.closed_at, new.steers)
BEGIN
    UPDATE queue SET touched_at = unixepoch() WHERE ticket = new.id;
END;

-- Has a row from an erasure until the file has been rewritten without what was erased.
CREATE TABLE unscrubbed (id INTEGER PRIMARY KEY) STRICT;

-- It outlives the tickets that it names, and so holds nothing of a customer's but their numbers.
CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL, -- Unix seconds
    who TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL,
    tickets TEXT NOT NULL -- a JSON list
) STRICT;
