// The knowledge screen: the list of entries, the one that is open, and the agent's edits of them.
import { SvelteMap } from "svelte/reactivity";
import { api } from "../lib/api";
import { coalesce } from "../lib/coalesce";
import type { Cluster, Detail, Entry, Lesson, Order, Shelved } from "../lib/types";
import { app } from "./app.svelte";

export type Tab = "entry" | "try" | "gaps" | "learned" | "duplicates";

const PAGE = 100;
const blankEntry = (): Entry => ({ id: "", question: "", answer: "", examples: [], url: null, tags: [], internal: false });

/** One entry in the editor. Until it is saved, a new one has no `detail`. */
export class Sheet {
  entry: Entry;
  detail: Detail | null;
  /** The tickets whose questions it is to answer. */
  tickets: number[] = [];
  /** The ticket whose reply its answer was made from. */
  answeredIn: number | null = null;
  /** The version that the edit started from. */
  #base: { version: number | null; text: string };

  constructor(detail: Detail | null) {
    const { entry, version } = detail?.versions[0] ?? { entry: blankEntry(), version: null };
    this.entry = $state(structuredClone(entry));
    this.detail = $state.raw(detail);
    this.#base = { version: this.isRemoved ? null : version, text: JSON.stringify(entry) };
  }

  get isChanged(): boolean {
    return JSON.stringify({ ...this.entry, url: this.entry.url || null }) !== this.#base.text;
  }

  get isRemoved(): boolean {
    return Boolean(this.detail?.versions[0]?.until);
  }

  save(): Promise<string> {
    return api.saveEntry(this.entry, this.#base.version, this.tickets);
  }
}

class Knowledge {
  tab = $state<Tab>("entry");
  search = $state("");
  order = $state<Order>("title");
  rows = $state.raw<Shelved[] | null>(null);
  gaps = $state.raw<Cluster[] | null>(null);
  lessons = $state.raw<Lesson[] | null>(null);
  /** The open entry's id, or a key of its own for a new one. */
  selected = $state<string | null>(null);
  /** The open entry and those with edits, so that looking at another loses nothing. */
  sheets = new SvelteMap<string, Sheet>();
  sheet = $derived(this.selected === null ? undefined : this.sheets.get(this.selected));
  #limit = PAGE;
  #made = 0;

  list = coalesce(async () => {
    this.rows = await api.browse(this.search, this.order, this.#limit);
  });

  refresh = coalesce(async () => {
    await this.list();
    const id = this.selected ?? this.rows?.[0]?.id;
    if (id !== undefined) await this.#load((this.selected = id));
    this.lessons = await api.lessons();
    this.gaps = await api.gaps();
  });

  async #load(key: string): Promise<void> {
    if (this.sheets.get(key)?.detail === null) return;
    const detail = await api.entryDetail(key);
    const sheet = this.sheets.get(key);
    const isSame = sheet && JSON.stringify(sheet.detail?.versions[0]) === JSON.stringify(detail.versions[0]);
    if (sheet && (isSame || sheet.isChanged)) sheet.detail = detail;
    else this.sheets.set(key, new Sheet(detail));
    for (const [other, { isChanged }] of this.sheets) if (!isChanged && other !== this.selected) this.sheets.delete(other);
  }

  async open(key: string): Promise<void> {
    [this.selected, this.tab] = [key, "entry"];
    await this.#load(key);
  }

  async openFirst(): Promise<void> {
    await this.list();
    if (this.rows?.[0]) await this.open(this.rows[0].id);
  }

  async move(by: number): Promise<void> {
    const rows = this.rows ?? [];
    const next = rows[rows.findIndex(({ id }) => id === this.selected) + by];
    if (next) await this.open(next.id);
  }

  more(): void {
    if (this.rows?.length !== this.#limit) return;
    this.#limit += PAGE;
    this.list().catch(app.complain);
  }

  /** Starts a new entry, from these tickets if there are any. */
  async start(tickets: number[] = []): Promise<void> {
    const sheet = new Sheet(null);
    if (tickets.length) ({ entry: sheet.entry, answered_in: sheet.answeredIn } = await api.propose(tickets));
    sheet.tickets = tickets;
    // No id starts with a space.
    [this.selected, this.tab] = [` ${this.#made++}`, "entry"];
    this.sheets.set(this.selected, sheet);
  }

  /** Drops the edits of an entry, and opens the one with this `id` if it was the open one. */
  async close(sheet: Sheet, id = sheet.entry.id): Promise<void> {
    if (this.sheet === sheet) this.selected = id || null;
    for (const [key, other] of this.sheets) if (other === sheet) this.sheets.delete(key);
    await Promise.all([this.refresh(), app.refresh()]);
  }

  /** Lets go of one desk's entries. */
  forget(): void {
    this.sheets.clear();
    [this.selected, this.rows, this.gaps, this.lessons, this.search] = [null, null, null, null, ""];
  }
}

export const knowledge = new Knowledge();
