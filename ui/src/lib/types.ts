// Generated from the Rust types by tests/bindings.rs.

export type Candidate = { entry: string,
/**
 * The probability that the entry answers the message.
 */
score: number, title: string, internal: boolean, };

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

export type DeskError = { code: ErrorCode, message: string, };

export type ErrorCode = "needs_new_passphrase" | "needs_passphrase" | "wrong_passphrase" | "refused" | "failed";

export type DraftEvent = { "kind": "finished", step: Step, } | { "kind": "candidates", candidates: Array<Candidate>, } | { "kind": "preview", reply: string, };

export type Lane = "ready" | "confirm" | "hold" | "escalate" | "decline" | "fault";

export type Message = { message: string, name: string | null,
/**
 * It is a transcript of speech.
 */
spoken: boolean, };

export type Overview = { entries: number,
/**
 * Messages to try. Only the sample desk, which keeps nothing, has any.
 */
samples: Array<Message>, has_larger_model: boolean, };

export type Priority = "low" | "normal" | "high";

export type Proofread = { sentences: Array<Reviewed>,
/**
 * Links to the entries that the text draws on, which are added when it goes out.
 */
footer: string, };

export type Reason = { code: string, detail: string, };

export type Reviewed = { text: string, supported: boolean, kind: SentenceKind | null, source: string | null, problem: string | null,
/**
 * The reply cannot be approved while this sentence is in it.
 */
blocks: boolean,
/**
 * It doubts or refuses, whether or not what it claims is supported.
 */
hedges: boolean, };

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

export type SourceText = { title: string, text: string, url: string | null, };

export type Steer = "escalate" | "hand_back" | "hold" | "release";

export type Step = "read" | "redact" | "triage" | "retrieve" | "judge" | "draft" | "check" | "route";

export type Style = { voice: Voice | null,
/**
 * With the larger model.
 */
larger: boolean, };

export type Ticket = { id: number,
/**
 * Unix seconds.
 */
received_at: number,
/**
 * The key that it shares with the same customer's other messages.
 */
conversation: string, customer: Message, decision: Decision | null,
/**
 * The agent's text, once they have edited or approved the draft.
 */
reply: string | null, approved: boolean, };

export type Verdict = { step: Step, verdict: string, scores: { [key in string]: number }, };

export type Voice = "quote" | "own_words";
