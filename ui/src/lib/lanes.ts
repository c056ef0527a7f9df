// How each lane looks, and what it asks of the agent.
import Ban from "@lucide/svelte/icons/ban";
import CircleCheck from "@lucide/svelte/icons/circle-check";
import CirclePause from "@lucide/svelte/icons/circle-pause";
import CircleQuestionMark from "@lucide/svelte/icons/circle-question-mark";
import Flag from "@lucide/svelte/icons/flag";
import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
import type { Lane } from "./types";

export const lanes: Record<Lane, { word: string; next: string; colour: string; icon: typeof Ban }> = {
  ready: { word: "Ready", next: "Approve it as it is", colour: "var(--good)", icon: CircleCheck },
  confirm: { word: "Confirm", next: "Check the question first", colour: "var(--check)", icon: CircleQuestionMark },
  hold: { word: "Hold", next: "This needs your attention", colour: "var(--warn)", icon: CirclePause },
  escalate: { word: "Escalate", next: "A person should take this", colour: "var(--bad)", icon: Flag },
  decline: { word: "Decline", next: "Send a polite refusal", colour: "var(--quiet)", icon: Ban },
  fault: { word: "Fault", next: "Deskhand could not draft this", colour: "var(--bad)", icon: TriangleAlert },
};
