// The window's only door to the desk.
import { Channel, invoke } from "@tauri-apps/api/core";
import type * as T from "./types";

export const api = {
  listen: (hear: (news: T.News) => void) => invoke<null>("listen", { news: new Channel(hear) }),
  status: () => invoke<T.Status>("status"),
  installModels: (folder: string | null) => invoke<null>("install_models", { folder }),
  openStore: (passphrase: string | null) => invoke<null>("open_store", { passphrase }),
  openSample: () => invoke<null>("open_sample"),
  choosePath: (isFolder: boolean, newName: string | null) => invoke<string | null>("choose_path", { isFolder, newName }),
  settings: () => invoke<T.Form>("settings"),
  saveSettings: (values: T.Preferences) => invoke<null>("save_settings", { values }),
  bindShortcut: () => invoke<null>("bind_shortcut"),
  insights: (dayStarts: number[]) => invoke<T.Insights>("insights", { dayStarts }),
  evaluate: (path: string | null) => invoke<null>("evaluate", { path }),
  stopEvaluation: () => invoke<null>("stop_evaluation"),

  listing: (queue: T.Queue, search: string, limit: number) => invoke<T.Listing>("listing", { queue, search, limit }),
  view: (conversation: string) => invoke<T.View>("view", { conversation }),
  addMessage: (customer: T.Message, conversation: string | null, origin: T.Origin) =>
    invoke<string>("add_message", { customer, conversation, origin }),
  act: (id: number, action: T.Action) => invoke<null>("act", { id, action }),
  redraft: (id: number, style: T.Style) => invoke<null>("redraft", { id, style }),
  traces: (id: number) => invoke<T.Traced[]>("traces", { id }),
  sourceText: (id: number, entry: string) => invoke<T.SourceText | null>("source_text", { id, entry }),
  lookUp: (text: string) => invoke<T.Found[]>("look_up", { text }),
  review: (id: number, reply: string) => invoke<T.Proofread>("review", { id, reply }),
  saveEdit: (id: number, reply: string) => invoke<null>("save_edit", { id, reply }),
  approve: (id: number, reply: string) => invoke<null>("approve", { id, reply }),
  handoff: (id: number) => invoke<string>("handoff", { id }),
  copyHandoff: (id: number) => invoke<null>("copy_handoff", { id }),
  wholeThread: (conversation: string) => invoke<T.Shown[]>("whole_thread", { conversation }),

  importFaq: (paths: string[], columns: T.Columns, passphrase: string | null) => invoke<T.Imported>("import_faq", { paths, columns, passphrase }),
  watchFolder: (folder: string, passphrase: string | null) => invoke<T.Imported>("watch_folder", { folder, passphrase }),
  stopWatching: () => invoke<null>("stop_watching"),
  exportFaq: (folder: string) => invoke<number>("export_faq", { folder }),
  browse: (search: string, order: T.Order, limit: number) => invoke<T.Shelved[]>("browse", { search, order, limit }),
  entryDetail: (id: string) => invoke<T.Detail>("entry_detail", { id }),
  preview: (markdown: string) => invoke<string>("preview", { markdown }),
  saveEntry: (entry: T.Entry, version: number | null, tickets: number[]) => invoke<string>("save_entry", { entry, version, tickets }),
  removeEntry: (id: string) => invoke<null>("remove_entry", { id }),
  duplicates: () => invoke<T.Duplicate[]>("duplicates"),
  tryQuestion: (message: string) => invoke<T.Decision>("try_question", { message }),
  gaps: () => invoke<T.Cluster[]>("gaps"),
  dismissGap: (tickets: number[]) => invoke<null>("dismiss_gap", { tickets }),
  propose: (tickets: number[]) => invoke<T.Proposal>("propose", { tickets }),
  lessons: () => invoke<T.Lesson[]>("lessons"),
  reviewLesson: (ticket: number, text: string) => invoke<null>("review_lesson", { ticket, text }),
  unlearn: (ticket: number) => invoke<null>("unlearn", { ticket }),
  exportCases: (path: string) => invoke<number>("export_cases", { path }),

  reveal: (id: number, mask: number) => invoke<string>("reveal", { id, mask }),
  heldOn: (who: string) => invoke<T.Held[]>("held_on", { who }),
  exportCustomer: (conversations: string[], path: string) => invoke<null>("export_customer", { conversations, path }),
  erase: (conversations: string[]) => invoke<number>("erase", { conversations }),
  auditLog: (limit: number) => invoke<T.Logged[]>("audit_log", { limit }),
  exportAuditLog: (path: string) => invoke<null>("export_audit_log", { path }),
  proposeRecoveryKey: () => invoke<string>("propose_recovery_key"),
  keepRecoveryKey: () => invoke<null>("keep_recovery_key"),
  setPassphrase: (passphrase: string) => invoke<null>("set_passphrase", { passphrase }),
  backUp: (path: string, passphrase: string) => invoke<null>("back_up", { path, passphrase }),
  restore: (path: string, passphrase: string) => invoke<string | null>("restore", { path, passphrase }),
};

/** Tauri's own failures arrive as bare strings. The message is made a sentence, unless it starts with a path. */
export function asError(thrown: unknown): T.DeskError {
  const isOurs = typeof thrown === "object" && thrown !== null && "code" in thrown;
  const { code, message, table } = isOurs ? (thrown as T.DeskError) : { code: "failed" as const, message: String(thrown), table: null };
  return { code, table, message: message.trim().replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/(?<![.!?])$/, ".") };
}
