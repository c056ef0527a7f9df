// The knowledge screen: the list of entries, the one that is open, and the agent's edits of them.
import { SvelteMap } from "svelte/reactivity";
import { api } from "../lib/api";
import { coalesce } from "../lib/coalesce";
import type { Cluster, Detail, Entry, Lesson, Order, Proposal, Shelved } from "../lib/types";
import { app } from "./app.svelte";

export type Tab = "entry" | "try" | "gaps" | "learned" | "duplicates";

const PAGE = 100;
const blankEntry = (): Entry => ({ id: "", question: "", answer: "", examples: [], url: null, tags: [], internal: false });

/** One entry in the editor. Until it is saved, a new one has no `detail`. */
export class Sheet {
  entry: Entry;
  detail: Detail | null;
  /** What it was proposed from. */
  proposal: Proposal | null = null;
  /** The tickets whose questions are to be its examples. */
  tickets = $state<number[]>([]);
  /** The entry has changed elsewhere during the edit, and saving would replace that. */
  isOvertaken = $state(false);
  #saved: string;

  constructor(detail: Detail | null) {
    const entry = detail?.versions[0]?.entry ?? blankEntry();
    this.entry = $state(structuredClone(entry));
    this.detail = $state.raw(detail);
    this.#saved = JSON.stringify(entry);
  }

  get isChanged(): boolean {
    return JSON.stringify({ ...this.entry, url: this.entry.url || null }) !== this.#saved;
  }

  get isRemoved(): boolean {
    return Boolean(this.detail?.versions[0]?.until);
  }

  save(): Promise<string> {
    return api.saveEntry(this.entry, this.isRemoved ? null : (this.detail?.versions[0]?.version ?? null), this.tickets);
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
    if (this.tab === "gaps" || !this.gaps) this.gaps = await api.gaps();
  });

  async #load(key: string): Promise<void> {
    if (this.sheets.get(key)?.detail === null) return;
    const detail = await api.entryDetail(key);
    const sheet = this.sheets.get(key);
    const isSame = sheet && JSON.stringify(sheet.detail?.versions[0]) === JSON.stringify(detail.versions[0]);
    if (sheet && (isSame || sheet.isChanged)) [sheet.detail, sheet.isOvertaken] = [detail, sheet.isOvertaken || !isSame];
    else this.sheets.set(key, new Sheet(detail));
    for (const [other, { isChanged }] of this.sheets) if (!isChanged && other !== this.selected) this.sheets.delete(other);
  }

  async open(key: string): Promise<void> {
    [this.selected, this.tab] = [key, "entry"];
    await this.#load(key);
  }

  show(tab: Tab): Promise<void> {
    this.tab = tab;
    return this.refresh();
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
    if (tickets.length) {
      sheet.proposal = await api.propose(tickets);
      [sheet.entry, sheet.tickets] = [sheet.proposal.entry, sheet.proposal.questions.map(([ticket]) => ticket)];
    }
    // No id starts with a space.
    [this.selected, this.tab] = [` ${this.#made++}`, "entry"];
    this.sheets.set(this.selected, sheet);
  }

  /** Drops the edits of an entry, and opens the one with this `id` if it was the open one. */
  close(sheet: Sheet, id = sheet.entry.id): void {
    if (this.sheet === sheet) this.selected = id || null;
    for (const [key, other] of this.sheets) if (other === sheet) this.sheets.delete(key);
    if (sheet.proposal) this.gaps = null;
    Promise.all([this.refresh(), app.refresh()]).catch(app.complain);
  }

  /** Lets go of all that came from tickets. */
  forgetTickets(): void {
    for (const sheet of this.sheets.values()) if (sheet.proposal) this.close(sheet);
    [this.gaps, this.lessons] = [null, null];
  }

  /** Lets go of one desk's entries. */
  forget(): void {
    this.sheets.clear();
    [this.selected, this.rows, this.gaps, this.lessons, this.search] = [null, null, null, null, ""];
  }
}

export const knowledge = new Knowledge();
