// How each lane and queue looks.
import AlarmClock from "@lucide/svelte/icons/alarm-clock";
import Archive from "@lucide/svelte/icons/archive";
import Ban from "@lucide/svelte/icons/ban";
import CircleCheck from "@lucide/svelte/icons/circle-check";
import CirclePause from "@lucide/svelte/icons/circle-pause";
import CircleQuestionMark from "@lucide/svelte/icons/circle-question-mark";
import Flag from "@lucide/svelte/icons/flag";
import Inbox from "@lucide/svelte/icons/inbox";
import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
import type { Queue } from "./types";

export const queues: Record<Queue, { word: string; colour: string; icon: typeof Ban; empty: string }> = {
  open: { word: "All open", colour: "var(--quiet)", icon: Inbox, empty: "Nobody is waiting. Add a ticket, or paste a message for a quick draft." },
  ready: { word: "Ready", colour: "var(--good)", icon: CircleCheck, empty: "No draft is ready. Try All open." },
  confirm: { word: "Confirm", colour: "var(--check)", icon: CircleQuestionMark, empty: "Nothing needs confirming. Try All open." },
  hold: { word: "Hold", colour: "var(--warn)", icon: CirclePause, empty: "Nothing is on hold. Try All open." },
  escalate: { word: "Escalate", colour: "var(--bad)", icon: Flag, empty: "Nothing needs a person. Try All open." },
  decline: { word: "Decline", colour: "var(--quiet)", icon: Ban, empty: "Nothing is off-topic. Try All open." },
  fault: { word: "Fault", colour: "var(--fault)", icon: TriangleAlert, empty: "No draft has failed. Try All open." },
  snoozed: { word: "Snoozed", colour: "var(--quiet)", icon: AlarmClock, empty: "Press S on a ticket to put it aside until later." },
  done: { word: "Done", colour: "var(--quiet)", icon: Archive, empty: "Replies that you copy, and tickets that you close, are kept here." },
};

export const queueNames = Object.keys(queues) as Queue[];
