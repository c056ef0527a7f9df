// All that an agent can do to the open ticket, and which of it is the lane's next step.
import { api } from "../lib/api";
import { moment } from "../lib/time";
import type { Action, Steer } from "../lib/types";
import { app, type DialogName } from "./app.svelte";
import type { Command } from "./commands.svelte";
import { catchUp, current, goTo } from "./desk";
import { inbox } from "./inbox.svelte";
import { knowledge } from "./knowledge.svelte";
import type { Work } from "./work.svelte";

/** The next ticket opens faster than a key bounces, and must not be dealt with unseen. */
const GLANCE_MS = 400;
let advancedAt = 0;
const isUnseen = () => performance.now() - advancedAt < GLANCE_MS;

/** Says what was done, offers to undo it, and moves on to the next ticket. */
async function finish(work: Work, text: string, what: string, ...alsoUndo: Action[]): Promise<void> {
  const { id, key } = work;
  const run = async () => {
    for (const action of [...alsoUndo, { kind: "reopen" } as const]) await api.act(id, action);
    app.say(`Undid ${what}. Anything that you have pasted stays where it is.`);
    if (current() === work) return work.refresh();
    await goTo("inbox");
    await inbox.open(key);
  };
  app.say(text, { what, run });
  if (app.screen !== "inbox") return;
  advancedAt = performance.now();
  await inbox.advance();
}

const whose = ({ view }: Work) => view.name ?? `ticket ${view.ticket.id}`;

async function act(work: Work, action: Action): Promise<void> {
  await work.act(action);
  await catchUp();
}

export async function approve(work: Work, handsBack = false): Promise<void> {
  if (isUnseen()) return;
  const wasApproved = work.isApproved;
  if (!(await work.approve())) return;
  if (wasApproved) return app.say("Copied again.");
  if (handsBack) await work.act({ kind: "steer", steer: "hand_back" });
  const undo: Action[] = handsBack ? [{ kind: "steer", steer: "escalate" }] : [];
  await finish(work, `Copied the reply to ${whose(work)}${handsBack ? ", and handed it back" : ""}.`, `the reply to ${whose(work)}`, ...undo);
}

export async function snooze(work: Work, until: number): Promise<void> {
  await work.act({ kind: "snooze", until });
  await finish(work, `Snoozed ${whose(work)} until ${moment(until)}.`, `snoozing ${whose(work)}`);
}

async function close(work: Work): Promise<void> {
  if (isUnseen()) return;
  await work.act({ kind: "close" });
  await finish(work, `Closed ${whose(work)} with no reply.`, `closing ${whose(work)}`);
}

async function accept(work: Work): Promise<void> {
  const { draft, question } = work.view.offers;
  if (work.edit === question) work.write(draft);
  await act(work, { kind: "accept" });
}

/** The ids of the commands that the lane offers. The first is its next step, which Enter takes. */
export function nextSteps(work: Work | null): string[] {
  const standing = work?.view.standing;
  if (!work || work.isDrafting) return [];
  if (work.isDone) return work.isApproved ? ["approve", "reopen"] : ["reopen"];
  const offered = {
    ready: ["approve"],
    decline: ["approve"],
    confirm: ["accept", "ask"],
    hold: ["edit", "ask", "release"],
    escalate:
      standing?.priority === "high" ? ["copy-handoff", "hand-back", "approve-hand-back", "ask"] : ["ask", "edit", "escalate", "copy-handoff"],
    fault: ["retry"],
  }[standing?.lane ?? (app.status?.can_draft ? "fault" : "hold")];
  // The lane is the new draft's, and says nothing of the words in the composer.
  if (work.hasUnseenDraft) return [...new Set(["edit", "use-draft", ...offered])];
  return work.edit !== null && (work.isEdited || work.isGap) && !work.obstacle ? ["approve", ...offered] : offered;
}

/** Without a ticket they are all listed, and none is available. */
export function ticketCommands(work: Work | null): Command[] {
  const group = "This ticket";
  const command = (id: string, title: string, key: string, when: unknown, run: (work: Work) => unknown): Command =>
    ({ id, title, key, group, isAvailable: Boolean(work && when), run: () => work && run(work) });
  const dialog = (name: DialogName) => () => (app.dialog = name);
  const steer = (steer: Steer) => (work: Work) => act(work, { kind: "steer", steer });

  const { standing, offers, style, on_hold, ticket, snoozed_until } = work?.view ?? {};
  const isOpen = work && !work.isDone;
  const isSettled = isOpen && !work.isDrafting;
  const isEscalated = standing?.priority === "high";
  const isQueued = ticket?.origin !== "quick";
  const canDraft = isOpen && !work.view.is_with_person && app.status?.can_draft;
  const canRedraft = canDraft && work.decision?.citations.length;
  const otherVoice = style?.voice === "own_words" ? "quote" : "own_words";
  const sources = (work?.candidates ?? []).slice(0, 9).map(({ entry, title, internal }, n) => ({
    ...command(`source-${n}`, `Answer from “${title}”`, `${n + 1}`, canDraft && !internal, (it) => it.redraft({ source: entry })),
    group: "Sources",
  }));
  return [
    command("approve", work?.isApproved ? "Copy again" : "Approve and copy", "Ctrl+Enter", !work?.obstacle, approve),
    command("edit", "Edit the reply", "R", isOpen, (it) => it.pen?.focus()),
    command("accept", "Yes, that is it", "Y", isSettled && standing?.lane === "confirm", accept),
    command("ask", "Ask the customer", "A", isSettled && offers?.question && work.reply !== offers.question, (it) => it.write(offers?.question ?? "")),
    command("use-draft", "Use the draft", "D", isSettled && offers?.draft && work.reply !== offers.draft, (it) => it.write(it.view.offers.draft)),
    command("retry", (standing?.lane ?? "fault") === "fault" ? "Retry" : "Draft again", "Shift+R", isSettled && canDraft, (it) => it.redraft({ larger: false })),
    command("voice", otherVoice === "quote" ? "Quote word for word" : "Put in own words", "V", canRedraft && !app.status?.locked.includes("drafting.voice"), (it) => it.redraft({ voice: otherVoice })),
    command("larger", "Redraft with the larger model", "L", canRedraft && app.status?.has_larger_model, (it) => it.redraft({ larger: true })),
    command("why", "Why?", "W", work?.decision, dialog("why")),
    command("copy-handoff", "Copy the hand-off note", "C", standing?.lane === "escalate", (it) =>
      api.copyHandoff(it.id).then(() => app.say("Copied the hand-off note, with personal details masked."))),
    command("escalate", "Escalate", "Shift+E", isOpen && !isEscalated, steer("escalate")),
    command("hand-back", "Hand back", "B", isEscalated, steer("hand_back")),
    command("approve-hand-back", "Copy and hand back", "Shift+B", isOpen && isEscalated && !work.obstacle, (it) => approve(it, true)),
    command("hold", "Hold", "H", isOpen && !on_hold && !isEscalated, steer("hold")),
    command("release", "Release the hold", "H", on_hold, steer("release")),
    command("note", "Add a private note", "N", true, dialog("note")),
    command("chips", "Go to the masked details", "U", work?.view.turns.some(({ text }) => text.length > 1), () =>
      document.querySelector<HTMLElement>("#thread .chip button")?.focus()),
    command("mask", "Mask more", "Shift+M", true, dialog("mask")),
    command("propose", "Make an entry of your reply", "Shift+N", work?.isEdited && work.edit !== offers?.question, async (it) => {
      await it.flush();
      await knowledge.start([it.id]);
      await goTo("knowledge");
    }),
    command("next-message", "Add their next message", "M", isQueued, dialog("next")),
    command("snooze", "Snooze", "S", isOpen && isQueued, dialog("snooze")),
    command("close", "Close with no reply", "X", isOpen && isQueued, close),
    command("reopen", snoozed_until ? "Wake" : "Reopen", "O", work?.isDone || snoozed_until, (it) => act(it, { kind: "reopen" })),
    ...sources,
  ];
}
