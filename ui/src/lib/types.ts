// Generated from the Rust types by tests/bindings.rs.

export type Action = { "kind": "steer", steer: Steer, } | { "kind": "accept" } | { "kind": "cite", entry: string, } | { "kind": "note", text: string, } | { "kind": "unmask", mask: number, } | { "kind": "mask", text: string, } | { "kind": "snooze", until: number, } | { "kind": "close" } | { "kind": "reopen" };

export type Basis = { source: string, text: string, };

export type Candidate = { entry: string,
/**
 * The probability that the entry answers the message.
 */
score: number, title: string, internal: boolean, };

export type Change = { kind: ChangeKind, id: string, title: string,
/**
 * The file, with the row or the page.
 */
place: string, };

export type ChangeKind = "added" | "changed" | "removed";

export type CitationStyle = "links" | "numbered" | "none";

export type Cluster = {
/**
 * Some of them, the most typical first.
 */
questions: Array<Redacted>,
/**
 * All of their tickets, in the same order.
 */
tickets: Array<number>, };

export type Columns = {
/**
 * For a field's name, its column's name or number.
 */
fields: { [key in string]: string }, has_no_header: boolean, };

export type Decision = { lane: Lane, priority: Priority, confidence: number | null,
/**
 * Every reason that applies. The first chose the lane.
 */
reasons: Array<Reason>, reply: string, sentences: Array<Sentence>, citations: Array<string>, restatement: string | null,
/**
 * A question to send when no entry is likely to answer.
 */
clarification: string | null,
/**
 * A redacted note for whoever takes over an escalation.
 */
handoff: string | null, candidates: Array<Candidate>, steps: Array<Verdict>, timings_ms: { [key in string]: number }, };

export type DeskError = { code: ErrorCode, message: string,
/**
 * The start of a table, if the user must say which of its columns is which.
 */
table: Preview | null, };

export type Detail = {
/**
 * The newest first, which is the current one unless the entry has been removed.
 */
versions: Array<Version>, uses: number, learned: Array<Lesson>,
/**
 * Where it stands in the watched folder.
 */
place: string | null, is_editable: boolean, };

export type Drafting = { voice: Voice,
/**
 * An installed drafter's name. A user's choice is kept with the models.
 */
model: string,
/**
 * Another installed drafter's name, or nothing.
 */
larger_model: string, redraft_uncertain: boolean, };

export type Duplicate = { entries: [Shelved, Shelved],
/**
 * The cosine between them.
 */
likeness: number, };

export type Effect = "escalate" | "hold" | "act" | "tried" | "off_topic";

export type Entry = { id: string, question: string,
/**
 * Markdown.
 */
answer: string,
/**
 * Other ways in which customers ask the question.
 */
examples: Array<string>, url: string | null, tags: Array<string>,
/**
 * Shown to agents as evidence, and never quoted.
 */
internal: boolean, };

export type ErrorCode = "needs_new_passphrase" | "needs_passphrase" | "wrong_passphrase" | "refused" | "gone" | "cancelled" | "failed";

export type Evaluated = {
/**
 * Unix seconds.
 */
made_at: number, report: Report, };

export type Form = { values: Preferences,
/**
 * What the values would be if the user had set nothing.
 */
defaults: Preferences,
/**
 * The names of the settings that the policy locks, such as `drafting.voice`.
 */
locked: Array<string>, policy: string,
/**
 * The triage rules that are built in, or that the policy adds.
 */
given_rules: Array<WrittenRule>, };

export type Found = {
/**
 * The best first, each with the warnings that go with it.
 */
passages: Array<string>, entry: string,
/**
 * The probability that the entry answers the message.
 */
score: number, title: string, internal: boolean, };

export type Grade = "wrong" | "fault" | "missed" | "other_lane" | "stopped" | "served";

export type Graded = { id: string, grade: Grade, lane: Lane, confidence: number | null, message: Redacted | null, citations: Array<string>,
/**
 * The flaws of a wrong reply, and otherwise the reasons for the lane.
 */
notes: Array<string>, };

export type Held = { conversation: string, name: string | null, tickets: Array<number>,
/**
 * When its latest message came, in Unix seconds.
 */
last_at: number,
/**
 * It has that key or name, or gives that contact as its own, and nothing points to a namesake.
 */
is_theirs: boolean, };

export type Imported = { added: number, changed: number, unchanged: number,
/**
 * Only a watched folder removes any.
 */
removed: number, changes: Array<Change>, skipped: Array<Skipped>, };

export type Insights = { total: Tally, days: Array<Tally>, evaluated: Evaluated | null, };

export type Installing = {
/**
 * The latest step, in words.
 */
note: string,
/**
 * How much of the file that is downloading has come, from 0 to 100.
 */
percent: number | null, };

export type Job = "import" | "evaluation";

export type Kind = "person" | "email" | "phone" | "address" | "card" | "iban" | "national_id" | "ip" | "birth_date" | "secret" | "private";

export type Lane = "ready" | "confirm" | "hold" | "escalate" | "decline" | "fault";

export type Lesson = { ticket: number, question: Redacted, entry: string,
/**
 * It is `None` while the FAQ has no such entry, or has it as an internal one.
 */
title: string | null,
/**
 * Someone has read it for personal data, so it may be exported.
 */
is_reviewed: boolean, };

export type Listed = { name: string, role: Role, path: string, state: ModelState, };

export type Listing = { rows: Array<Queued>,
/**
 * An empty queue has no count.
 */
counts: { [key in Queue]?: number },
/**
 * How many open tickets have no draft yet.
 */
undrafted: number, };

export type Live = { ticket: number, finished: Step | null, candidates: Array<Candidate>,
/**
 * It has not been checked.
 */
reply: string, };

export type Logged = {
/**
 * Unix seconds.
 */
at: number,
/**
 * The account on this computer.
 */
who: string, action: string, detail: string, tickets: Array<number>, };

export type Mark = "quoted" | "reworded" | "courtesy" | "own" | "unsupported" | "contradicts" | "blocked";

export type Mask = { id: number, kind: Kind, number: number, is_sensitive: boolean, };

export type Message = { message: string, name: string | null,
/**
 * It is a transcript of speech.
 */
spoken: boolean, };

export type ModelState = "ready" | "missing" | "damaged";

export type News = { "kind": "drafting", live: Live, } | { "kind": "changed", ticket: number | null, } | { "kind": "status" } | { "kind": "installing", installing: Installing, } | { "kind": "counted", job: Job, done: number, total: number, } | { "kind": "pasted", text: string, } | { "kind": "dropped", paths: Array<string>, } | { "kind": "failed", message: string, };

export type Offers = { draft: string,
/**
 * A reply that asks the customer what they mean.
 */
question: string | null, greeting: string, signature: string, };

export type Order = "title" | "most_used" | "least_used" | "latest";

export type Origin = "command" | "pasted" | "quick";

export type Outcome = "unchanged" | "edited" | "asked" | "dropped";

export type Overview = { entries: number,
/**
 * The sample desk is in memory alone.
 */
is_sample: boolean, has_recovery_key: boolean, watching: Watching | null, };

export type Point = { threshold: number,
/**
 * Of the ready replies, those that are wrong.
 */
wrong: Rate,
/**
 * Of the answerable cases, those that are ready and right.
 */
served: Rate, };

export type Preferences = { replies: Stationery, drafting: Drafting, thresholds: Thresholds, window: WindowSettings, privacy: Privacy,
/**
 * A user keeps these in `triage.toml`.
 */
triage: RuleFile, };

export type Preview = { file: string, rows: Array<Array<string>>, };

export type Priority = "low" | "normal" | "high";

export type Privacy = {
/**
 * Regular expressions for more that is to be masked.
 */
patterns: Array<string>,
/**
 * Names and details that are nobody's personal data.
 */
allow: Array<string>,
/**
 * A conversation is erased after so many days without activity. With 0 it is kept.
 */
retention_days: number, };

export type Proofread = { sentences: Array<Reviewed>,
/**
 * The citations that are added when the reply goes out.
 */
footer: string, };

export type Proposal = { entry: Entry,
/**
 * The ticket whose reply the answer is made from.
 */
answered_in: number | null,
/**
 * The tickets that it could answer, each with its question.
 */
questions: Array<[number, Redacted]>, };

export type Queue = "open" | "snoozed" | "done" | Lane;

export type Queued = { ticket: number, conversation: string, name: string | null, preview: string, lane: Lane | null, priority: Priority, waiting_since: number, snoozed_until: number | null, done_at: number | null, is_approved: boolean, is_edited: boolean, };

export type Rate = { count: number, of: number, percent: number, low: number, high: number, };

export type Reason = { code: string, detail: string, };

export type Redacted = string;

export type Report = {
/**
 * Of the answerable cases, those that were escalated.
 */
escalated: Rate, missed: number,
/**
 * Cases in which a model or the store failed. No rate counts them.
 */
faults: number,
/**
 * How often each reason chose each lane.
 */
lanes: { [key in Lane]?: { [key in string]: number } }, curve: Array<Point>,
/**
 * The gravest first.
 */
results: Array<Graded>, threshold: number,
/**
 * Of the ready replies, those that are wrong.
 */
wrong: Rate,
/**
 * Of the answerable cases, those that are ready and right.
 */
served: Rate, };

export type Reviewed = { text: string, supported: boolean, kind: SentenceKind | null, source: string | null, problem: string | null,
/**
 * The reply cannot be approved while this sentence is in it.
 */
blocks: boolean,
/**
 * It doubts or refuses, whether or not what it claims is supported.
 */
hedges: boolean, mark: Mark, basis: Basis | null, };

export type Role = "embedder" | "reranker" | "tagger" | "verifier" | "drafter" | "spare";

export type Routing = { lane: Lane, priority: Priority, reasons: Array<Reason>, };

export type RuleFile = { harmless: Array<string>, rule: Array<WrittenRule>, };

export type SavedReply = { name: string, text: string, };

export type Sentence = { text: string, kind: SentenceKind,
/**
 * The entry that it cites.
 */
source?: string,
/**
 * Why it failed the check.
 */
problem?: string, };

export type SentenceKind = "courtesy" | "quoted" | "reworded";

export type Shelved = { id: string, title: string, internal: boolean,
/**
 * How many approved replies draw on it.
 */
uses: number, };

export type Shown<T = Array<Shred>> = { speaker: Speaker, text: T,
/**
 * Unix seconds. The history in a pasted thread has none.
 */
at: number | null, };

export type Shred = string | Mask;

export type Skipped = { place: string, reason: string, };

export type SourceText = { title: string, text: string, url: string | null, internal: boolean,
/**
 * This is the text that an approved reply cited, and the entry has changed or gone since.
 */
is_superseded: boolean, };

export type Speaker = "customer" | "agent" | "unsent" | "note";

export type Stationery = {
/**
 * The agent's.
 */
name: string, greeting: string, greeting_without_name: string, signature: string, citations: CitationStyle, saved: Array<SavedReply>, };

export type Status = { models: Array<Listed>, can_search: boolean, can_draft: boolean, has_larger_model: boolean, installing: Installing | null, has_store: boolean,
/**
 * The desk that is open.
 */
desk: Overview | null, window: WindowSettings,
/**
 * The settings that the policy locks.
 */
locked: Array<string>, };

export type Steer = "escalate" | "hand_back" | "hold" | "release";

export type Step = "read" | "redact" | "triage" | "retrieve" | "judge" | "draft" | "check" | "route";

export type Style = { voice: Voice | null,
/**
 * With the larger model.
 */
larger: boolean,
/**
 * The candidate that the agent chose to answer from.
 */
source: string | null, };

export type Tally = { tickets: number,
/**
 * Where Deskhand first put each ticket. No fault is among them.
 */
lanes: { [key in Lane]?: number },
/**
 * The reason that chose the lane, for the tickets that were not ready.
 */
reasons: { [key in string]: number }, outcomes: { [key in Outcome]?: number },
/**
 * Tickets whose first draft failed.
 */
faults: number, median_seconds_to_reply: number | null, };

export type Theme = "system" | "light" | "dark";

export type Thresholds = { no_answer: number, floor: number, ready: number, };

export type Ticket = { id: number, received_at: number,
/**
 * The key that it shares with the same customer's other messages.
 */
conversation: string, origin: Origin, customer: Message, decision: Decision | null,
/**
 * The agent's text, once they have edited or approved the draft.
 */
reply: string | null,
/**
 * The agent has not touched their text since another draft came.
 */
reply_is_older: boolean, approved_at: number | null,
/**
 * When it was closed with no reply.
 */
closed_at: number | null,
/**
 * It is answered together with the next message.
 */
folded: boolean,
/**
 * The agent confirmed the restatement.
 */
accepted: boolean,
/**
 * The entries that the agent inserted passages from.
 */
inserted: Array<string>, };

export type Traced = { ticket: number,
/**
 * Unix seconds.
 */
decided_at: number,
/**
 * What the models read of the message.
 */
message: Redacted | null, lane: Lane, confidence: number | null, reasons: Array<Reason>, citations: Array<string>, candidates: Array<Candidate>, steps: Array<Verdict>, timings_ms: { [key in string]: number }, };

export type Verdict = { step: Step, verdict: string, scores: { [key in string]: number }, };

export type Version = { version: number, entry: Entry,
/**
 * It is unknown for an entry from before store format 5.
 */
since: number | null,
/**
 * When it was replaced or removed.
 */
until: number | null, };

export type View = { live: Live | null,
/**
 * The conversation's latest, without its message, which `turns` has with masks.
 */
ticket: Ticket, name: string | null, turns: Array<Shown<Array<Shred>>>,
/**
 * Turns, or the ends of long ones, are left out.
 */
is_cut: boolean, standing: Routing | null, on_hold: boolean,
/**
 * An entry that the draft or the approved reply cites has changed or gone since.
 */
is_stale: boolean,
/**
 * No model runs until it is handed back.
 */
is_with_person: boolean, snoozed_until: number | null,
/**
 * How the draft was written, with the voice filled in.
 */
style: Style, offers: Offers, saved: Array<SavedReply>, };

export type Voice = "quote" | "own_words";

export type Watching = { folder: string, problems: Array<Skipped>,
/**
 * Some entries may be out of date, since their files cannot be read or disagree.
 */
is_behind: boolean, };

export type WindowSettings = { theme: Theme,
/**
 * The keys that bring up a quick draft from any program, or nothing.
 */
shortcut: string, };

export type WrittenRule = { code: string, effect: Effect | null, detail: string | null, phrases: Array<string>, patterns: Array<string>, examples: Array<string>, off: boolean, };
