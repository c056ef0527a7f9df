// The queue that is listed, and the conversation that is open beside it.
import { api } from "../lib/api";
import { coalesce } from "../lib/coalesce";
import { seconds } from "../lib/time";
import type { Listing, Message, Queue } from "../lib/types";
import { app } from "./app.svelte";
import { blankMessage, fetchView, Work } from "./work.svelte";

const PAGE = 32;
const MORE_DELAY_MS = 150;
/** How many conversations keep their undo history. */
const REMEMBERED = 50;

class Inbox {
  queue = $state<Queue>("open");
  search = $state("");
  listing = $state.raw<Listing | null>(null);
  /** When the listing was read. */
  now = $state(seconds());
  /** The conversation that was asked for, and the one on the screen, which follows it a moment later. */
  selected = $state<string | null>(null);
  work = $state.raw<Work | null>(null);
  unsent = $state(blankMessage());
  list: HTMLElement | null = null;
  #limit = PAGE;
  /** The open conversation's row, or where it was before it left the queue. */
  #row = 0;
  #recent: Work[] = [];

  get rows(): Listing["rows"] {
    return this.listing?.rows ?? [];
  }

  get index(): number {
    return this.rows.findIndex((row) => row.conversation === this.selected);
  }

  refresh = coalesce(async () => {
    this.listing = await api.listing(this.queue, this.search, this.#limit);
    this.now = seconds();
    // A ticket whose draft sends it down the queue does not take the agent's place along.
    if (this.index >= 0) this.#row = Math.min(this.#row, this.index);
  });

  /** Lists another page, a moment later, so that the ticket that is opening is painted first. */
  more(): void {
    if (this.rows.length < this.#limit) return;
    this.#limit += PAGE;
    setTimeout(() => this.refresh().catch(app.complain), MORE_DELAY_MS);
  }

  async show(queue: Queue, search = ""): Promise<void> {
    [this.queue, this.search, this.#limit] = [queue, search, PAGE];
    await this.refresh();
    if (this.queue === queue && this.search === search) await this.open(this.rows[0]?.conversation ?? null);
  }

  async open(key: string | null): Promise<void> {
    this.selected = key;
    if (this.index >= 0) this.#row = this.index;
    await this.#load();
  }

  #load = coalesce(async () => {
    const key = this.selected;
    if (key === null) return void (this.work = null);
    const known = this.#recent.find((work) => work.key === key);
    const work = known ?? new Work(await fetchView(key));
    if (known) await known.refresh();
    else work.check().catch(app.complain);
    this.#recent = [work, ...this.#recent.filter((other) => other !== work)].slice(0, REMEMBERED);
    this.work = work;
  });

  async move(by: number): Promise<void> {
    const row = this.rows[this.index >= 0 ? this.index + by : this.#row + Math.min(by, 0)];
    if (row) await this.open(row.conversation);
    if (this.#row + 10 > this.rows.length) this.more();
  }

  /** Opens the ticket that takes the place of one that is dealt with. */
  async advance(): Promise<void> {
    await this.refresh();
    if (this.index < 0) await this.open((this.rows[this.#row] ?? this.rows.at(-1))?.conversation ?? null);
  }

  async add(customer: Message, to: Work | null): Promise<void> {
    await to?.flush();
    const key = await api.addMessage(customer, to?.key ?? null, "pasted");
    app.screen = "inbox";
    [this.queue, this.search] = ["open", ""];
    await Promise.all([this.refresh(), this.open(key)]);
  }

  async flush(): Promise<void> {
    await Promise.all(this.#recent.map((work) => work.flush()));
  }

  /** Lets go of one desk's tickets, whose numbers mean other tickets in the next. Returns how to take them back. */
  forget(): () => void {
    const recent = this.#recent;
    [this.#recent, this.work, this.selected, this.listing] = [[], null, null, null];
    return () => (this.#recent = recent);
  }

  drop(keys: string[]): void {
    this.#recent = this.#recent.filter(({ key }) => !keys.includes(key));
    if (keys.includes(this.selected ?? "")) [this.work, this.selected] = [null, null];
    [this.listing, this.search] = [null, ""];
  }
}

export const inbox = new Inbox();
