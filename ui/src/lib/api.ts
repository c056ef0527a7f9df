// The window's only door to the desk.
import { Channel, invoke } from "@tauri-apps/api/core";
import type { DeskError, DraftEvent, Message, Overview, Proofread, SourceText, Ticket } from "./types";

export const api = {
  openDesk: (passphrase: string | null) => invoke<Overview>("open_desk", { passphrase }),
  recentTickets: () => invoke<Ticket[]>("recent_tickets"),
  addTicket: (customer: Message) => invoke<Ticket>("add_ticket", { customer }),
  draftTicket: (id: number, watch: (event: DraftEvent) => void) =>
    invoke<Ticket>("draft_ticket", { id, events: new Channel(watch) }),
  sourceText: (entry: string) => invoke<SourceText | null>("source_text", { entry }),
  review: (id: number, reply: string) => invoke<Proofread>("review", { id, reply }),
  saveEdit: (id: number, reply: string) => invoke<null>("save_edit", { id, reply }),
  approve: (id: number, reply: string) => invoke<Ticket>("approve", { id, reply }),
};

/** Tauri's own failures arrive as bare strings. */
export function asError(thrown: unknown): DeskError {
  const isOurs = typeof thrown === "object" && thrown !== null && "code" in thrown;
  return isOurs ? (thrown as DeskError) : { code: "failed", message: String(thrown) };
}
