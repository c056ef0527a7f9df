// The window's only door to the desk.
import { Channel, invoke } from "@tauri-apps/api/core";
import type { DeskError, DraftEvent, Message, Overview, Proofread, SourceText, Steer, Style, Ticket } from "./types";

export const api = {
  openDesk: (passphrase: string | null) => invoke<Overview>("open_desk", { passphrase }),
  recentTickets: () => invoke<Ticket[]>("recent_tickets"),
  addTicket: (customer: Message, conversation: string | null) => invoke<Ticket>("add_ticket", { customer, conversation }),
  steer: (conversation: string, steer: Steer) => invoke<null>("steer", { conversation, steer }),
  draftTicket: (id: number, style: Style, watch: (event: DraftEvent) => void) =>
    invoke<Ticket>("draft_ticket", { id, style, events: new Channel(watch) }),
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
