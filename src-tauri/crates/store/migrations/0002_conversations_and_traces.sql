-- Tickets that share a key are one customer's successive messages.
ALTER TABLE tickets ADD COLUMN conversation TEXT NOT NULL DEFAULT '';
UPDATE tickets SET conversation = lower(hex(randomblob(8)));
CREATE INDEX tickets_by_conversation ON tickets (conversation);

ALTER TABLE tickets ADD COLUMN memory TEXT; -- JSON: the conversation before and after the latest decision
ALTER TABLE tickets ADD COLUMN steers TEXT NOT NULL DEFAULT '[]'; -- JSON: what the agent did before the next message

-- One row for every decision, redrafts included.
CREATE TABLE traces (
    id INTEGER PRIMARY KEY,
    ticket INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
    decided_at INTEGER NOT NULL, -- Unix seconds
    trace TEXT NOT NULL -- JSON, with no personal data
) STRICT;

CREATE INDEX traces_by_ticket ON traces (ticket);

INSERT INTO traces (ticket, decided_at, trace)
SELECT id, received_at, json_remove(decision, '$.reply', '$.sentences', '$.restatement', '$.handoff')
FROM tickets WHERE decision IS NOT NULL;
