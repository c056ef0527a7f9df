// The pipeline's steps, in order and in the agent's words.
import type { Step } from "./types";

export const steps: { step: Step; name: string; doing: string; about: string }[] = [
  { step: "read", name: "Read", doing: "Reading the message", about: "Sets history and signature aside." },
  { step: "redact", name: "Redact", doing: "Masking personal details", about: "Masks personal details first." },
  { step: "triage", name: "Triage", doing: "Looking for risks", about: "Looks for risks and small talk." },
  { step: "retrieve", name: "Retrieve", doing: "Searching the FAQ", about: "Searches by meaning and by words." },
  { step: "judge", name: "Judge", doing: "Weighing the entries", about: "Weighs whether each entry answers." },
  { step: "draft", name: "Draft", doing: "Writing the reply", about: "Takes every fact from the entry." },
  { step: "check", name: "Check", doing: "Checking every sentence", about: "Holds each sentence to its source." },
  { step: "route", name: "Route", doing: "Finishing", about: "The first rule that applies wins." },
];
