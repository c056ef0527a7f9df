// One conversation as the agent works on it: the desk's view of it, and the reply in the composer.
import type { EditorState } from "@codemirror/state";
import { api } from "../lib/api";
import { coalesce } from "../lib/coalesce";
import { isLoud } from "../lib/marks";
import type { Action, Candidate, Decision, Live, Message, Proofread, Reviewed, Style, View } from "../lib/types";
import { app } from "./app.svelte";

const CHECK_DELAY_MS = 200;

/** What can be done to the composer from outside it. */
export interface Pen {
  focus(): void;
  insert(passage: string): void;
}

export const blankMessage = (): Message => ({ message: "", name: null, spoken: false });

const squeezed = (text: string) => text.replace(/\s/g, "");

let decisionsHeard = 0;
export const hearDecision = (): void => void decisionsHeard++;

/** A draft may end while its view is on the way, and the news of that would then be missed. */
export async function fetchView(conversation: string): Promise<View> {
  const heard = decisionsHeard;
  const view = await api.view(conversation);
  return view.live && heard !== decisionsHeard ? fetchView(conversation) : view;
}

export class Work {
  view: View;
  /** Set while a draft is on its way. */
  live: Live | null;
  /** The agent's text, which no draft replaces. */
  edit: string | null;
  proofread = $state.raw<(Proofread & { reply: string }) | null>(null);
  /** The sentence under the pointer or the caret. */
  pointed = $state.raw<Reviewed | null>(null);
  /** A draft came while the composer held the agent's own words. */
  hasUnseenDraft: boolean;
  /** The source that the draft on its way was asked to use. */
  asked = $state<string | null>(null);
  /** What is typed into the dialogs, so that closing one loses nothing. */
  unsaved = $state({ note: "", next: blankMessage() });
  /** Keeps the undo history while another ticket is open. */
  editorState: EditorState | null = null;
  pen: Pen | null = null;
  #typed = 0;
  #saved = 0;
  #timer: number | undefined;

  constructor(view: View) {
    this.view = $state.raw(view);
    this.live = $state.raw(view.live);
    this.edit = $state(view.ticket.reply);
    this.hasUnseenDraft = $state(view.ticket.reply_is_older);
  }

  get id(): number {
    return this.view.ticket.id;
  }

  get key(): string {
    return this.view.ticket.conversation;
  }

  get decision(): Decision | null {
    return this.view.ticket.decision;
  }

  get candidates(): Candidate[] {
    return this.live?.candidates.length ? this.live.candidates : (this.decision?.candidates ?? []);
  }

  get isGap(): boolean {
    return this.decision?.reasons.some((reason) => reason.code === "no_answer") ?? false;
  }

  get reply(): string {
    // A draft from an entry that does not answer is on offer, but not one key from going out.
    return this.edit ?? (this.live?.reply || (this.isGap ? "" : this.view.offers.draft));
  }

  get isEdited(): boolean {
    return this.edit !== null && this.edit !== this.view.offers.draft && !this.isBlank;
  }

  /** There is nothing in the reply but the greeting and the signature. */
  get isBlank(): boolean {
    const { greeting, signature } = this.view.offers;
    return ["", squeezed(greeting + signature)].includes(squeezed(this.reply));
  }

  get isApproved(): boolean {
    return this.view.ticket.approved_at !== null;
  }

  get isDone(): boolean {
    return this.isApproved || this.view.ticket.closed_at !== null;
  }

  get isDrafting(): boolean {
    return this.live !== null && app.status?.can_draft === true;
  }

  get sentences(): Reviewed[] {
    return this.proofread?.sentences ?? [];
  }

  /** Why the reply cannot be approved, or nothing if it can. */
  get obstacle(): string {
    if (this.isDrafting && !this.isEdited) return "The draft is still on its way.";
    if (this.isBlank) return "The reply is empty.";
    if (this.view.is_stale && !this.isApproved && this.reply === this.view.offers.draft) return "The FAQ has changed since this was drafted.";
    return (this.proofread?.reply === this.reply && this.sentences.find(({ blocks }) => blocks)?.problem) || "";
  }

  refresh = coalesce(async () => {
    await this.flush();
    const typed = this.#typed;
    const view = await fetchView(this.key);
    const before = this.view;
    const hadOwnWords = this.isEdited && !this.isDone && this.edit !== before.offers.question;
    [this.view, this.live] = [view, view.live];
    const isTyping = this.#saved < this.#typed || typed !== this.#typed;
    // Words may have been saved with the ticket before, after the next message had come.
    const isStranded = view.ticket.id !== before.ticket.id && hadOwnWords && view.ticket.reply !== this.edit;
    if (isTyping || isStranded) void this.#resave();
    else [this.edit, this.hasUnseenDraft] = [view.ticket.reply, view.ticket.reply_is_older];
    this.check().catch(app.complain);
  });

  /** Every change is stored at once, and the latest is checked when the typing pauses. */
  write(reply: string): void {
    [this.edit, this.hasUnseenDraft] = [reply, false];
    void this.#resave();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.check().catch(app.complain), CHECK_DELAY_MS);
  }

  #resave(): Promise<void> {
    this.#typed++;
    return this.flush().catch(app.complain);
  }

  /** Settles once the store has all that was typed. */
  flush = coalesce(async () => {
    const typed = this.#typed;
    if (this.#saved < typed && this.edit !== null) await api.saveEdit(this.id, this.edit);
    this.#saved = typed;
  });

  check = coalesce(async () => {
    const { reply } = this;
    const proofread = this.isDrafting && this.edit === null ? null : await api.review(this.id, reply);
    if (reply !== this.reply) return;
    this.proofread = proofread && { ...proofread, reply };
  });

  async act(action: Action): Promise<void> {
    await api.act(this.id, action);
    await this.refresh();
  }

  async redraft(change: Partial<Style> = {}): Promise<void> {
    await this.flush();
    const { larger, source, voice } = this.view.style;
    const isFree = !app.status?.locked.includes("drafting.voice");
    this.asked = change.source ?? source;
    await api.redraft(this.id, { larger: larger && app.status?.has_larger_model === true, source, voice: isFree ? voice : null, ...change });
    await this.refresh();
  }

  /** Says whether the reply was copied. It is not while it has a loud mark that the agent has yet to see. */
  async approve(): Promise<boolean> {
    const { id, reply } = this;
    const seen = this.sentences.filter(isLoud).map(({ text }) => text);
    if (this.proofread?.reply !== reply) await this.check();
    if (reply !== this.reply) throw "not copied, because the reply changed in the meantime";
    if (!this.isApproved && this.sentences.some((sentence) => isLoud(sentence) && !seen.includes(sentence.text))) {
      app.say("Not copied yet. Look at the marked sentence first.");
      return false;
    }
    await this.flush();
    try {
      await api.approve(id, reply);
    } finally {
      await this.refresh();
    }
    return true;
  }
}
