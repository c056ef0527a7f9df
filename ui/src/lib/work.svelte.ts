// One ticket as the agent works on it. It outlives the screen, so drafting goes on behind another ticket.
import { api, asError } from "./api";
import type { Candidate, DraftEvent, Proofread, Step, Style, Ticket } from "./types";

const CHECK_DELAY_MS = 200;

export class Work {
  ticket: Ticket;
  /** Set while a draft is being made. */
  live = $state<{ finished: Step | null; candidates: Candidate[]; reply: string } | null>(null);
  proofread = $state<Proofread | null>(null);
  error = $state("");
  copied = $state(false);
  approving = $state(false);
  #timer: number | undefined;
  /** Saves run one after another, so that an older text never lands on a newer one. */
  #saved: Promise<void> = Promise.resolve();

  constructor(ticket: Ticket) {
    this.ticket = $state(ticket);
  }

  get reply(): string {
    const { reply, decision } = this.ticket;
    // A draft from an entry that does not answer is on offer, but not one key from going out.
    const isGap = decision?.reasons.some((reason) => reason.code === "no_answer");
    return reply ?? this.live?.reply ?? (isGap ? "" : (decision?.reply ?? ""));
  }

  get candidates(): Candidate[] {
    return this.live?.candidates ?? this.ticket.decision?.candidates ?? [];
  }

  get isEdited(): boolean {
    return this.ticket.reply !== null && this.ticket.reply !== this.ticket.decision?.reply;
  }

  get canApprove(): boolean {
    return !this.live && !this.approving && this.reply.trim() !== "" && !this.proofread?.sentences.some((sentence) => sentence.blocks);
  }

  async draft(style: Partial<Style> = {}): Promise<void> {
    const wanted = { voice: null, larger: false, ...style };
    this.live = { finished: null, candidates: [], reply: "" };
    await this.#attempt(async () => {
      this.ticket.decision = (await api.draftTicket(this.ticket.id, wanted, (event) => this.#watch(event))).decision;
    });
    this.live = null;
    await this.check();
  }

  async handBack(): Promise<void> {
    await this.#attempt(() => api.steer(this.ticket.conversation, "hand_back"));
    if (!this.error) await this.draft();
  }

  edit(reply: string): void {
    this.ticket.reply = reply;
    this.#saved = this.#saved.then(() => this.#attempt(() => api.saveEdit(this.ticket.id, reply)));
    window.clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.check(), CHECK_DELAY_MS);
  }

  async check(): Promise<void> {
    const reply = this.reply;
    try {
      const proofread = await api.review(this.ticket.id, reply);
      if (reply === this.reply) this.proofread = proofread;
    } catch (thrown) {
      this.error = asError(thrown).message;
    }
  }

  async approve(): Promise<void> {
    this.approving = true;
    await this.#saved;
    await this.#attempt(async () => {
      this.ticket = await api.approve(this.ticket.id, this.reply);
      this.copied = true;
    });
    this.approving = false;
  }

  #watch(event: DraftEvent): void {
    if (!this.live) return;
    if (event.kind === "finished") this.live.finished = event.step;
    else if (event.kind === "candidates") this.live.candidates = event.candidates;
    else this.live.reply = event.reply;
  }

  async #attempt(action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
      this.error = "";
    } catch (thrown) {
      this.error = asError(thrown).message;
    }
  }
}
