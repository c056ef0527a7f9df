// Counts and codes in the agent's words.

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString()} ${count === 1 ? one : many}`;

export const percent = (part: number, whole = 1): string => (whole ? `${Math.round((100 * part) / whole)}%` : "–");

const reasons: Record<string, string> = {
  escalated: "Already with a person",
  legal: "Legal action",
  wants_person: "Asks for a person",
  check_failed: "Failed the check",
  hedged: "Draft doubts itself",
  off_topic: "Off-topic",
  needs_look_up: "Needs a look-up",
  not_confirmed: "Customer said no",
  yes_or_no: "A bare yes or no",
  other_language: "Another language",
  internal_only: "Internal entry only",
  empty_faq: "Empty FAQ",
  no_answer: "Not in the FAQ",
  drafter_declined: "Nothing to quote",
  low_confidence: "Source in doubt",
  other_section: "Another section may fit",
  other_subject: "Another subject",
  unsure: "Probably the right entry",
  earlier_unanswered: "Earlier message unanswered",
  follow_up: "Follow-up",
  long_spoken: "Long spoken message",
};

/** A team's own rule is known by its code alone. */
export const reasonName = (code: string): string => reasons[code] ?? code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");
