// What the whole window shares: the desk's status, the screen, the dialog and the latest notice.
import { api, asError } from "../lib/api";
import { coalesce } from "../lib/coalesce";
import type { Imported, Job, Status } from "../lib/types";

export type Screen = "inbox" | "quick" | "knowledge" | "insights" | "privacy" | "settings";
export type DialogName =
  | "palette" | "help" | "why" | "faq" | "note" | "mask" | "snooze" | "new" | "next" | "import" | "unlock"
  | "export-faq" | "export-cases" | "recovery" | "passphrase" | "backup" | "restore";

interface Undo {
  /** What it takes back, such as "closing Priya". */
  what: string;
  run: () => Promise<void>;
}

const NOTICE_MS = 8000;
const UNDO_MS = 300_000;

class App {
  status = $state<Status | null>(null);
  screen = $state<Screen>("inbox");
  dialog = $state<DialogName | null>(null);
  notice = $state.raw<{ text: string; undo?: Undo } | null>(null);
  /** It stays until it is dismissed. */
  error = $state("");
  /** The latest approvals, closings and snoozes, which outlast the notices that offer to undo them. */
  undos = $state.raw<Undo[]>([]);
  /** One desk is being swapped for another, and no ticket may be touched. */
  isSwitching = $state(false);
  /** The last import. */
  imported = $state.raw<Imported | null>(null);
  /** The files that were dropped on the window, until they are imported. */
  dropped = $state.raw<string[]>([]);
  /** The long jobs that are running, with how far each is. */
  jobs = $state<Partial<Record<Job, { done: number; total: number }>>>({});
  /** Why the models did not install, and why the quick draft's keys do not work. */
  problems = $state({ models: "", shortcut: "" });

  /** What to do on finding that a conversation has been erased. */
  onGone = (): void => {};

  refresh = coalesce(async () => {
    this.status = await api.status();
  });

  say(text: string, undo?: Undo): void {
    const notice = (this.notice = { text, undo });
    setTimeout(() => this.notice === notice && (this.notice = null), NOTICE_MS);
    if (!undo) return;
    this.undos = [...this.undos, undo];
    setTimeout(() => (this.undos = this.undos.filter((other) => other !== undo)), UNDO_MS);
  }

  complain = (thrown: unknown): void => {
    const { code, message } = asError(thrown);
    if (code === "gone") this.onGone();
    else if (code !== "cancelled") this.error = message;
  };

  async runJob<T>(job: Job, work: () => Promise<T>): Promise<T> {
    this.jobs[job] = { done: 0, total: 0 };
    try {
      return await work();
    } finally {
      this.jobs[job] = undefined;
    }
  }

  /** Goes on behind whatever screen is open. */
  async installModels(folder: string | null): Promise<void> {
    this.problems.models = "";
    await api.installModels(folder).catch((thrown) => (this.problems.models = asError(thrown).message));
    await this.refresh();
  }

  async bindShortcut(): Promise<void> {
    this.problems.shortcut = await api.bindShortcut().then(
      () => "",
      (thrown) => asError(thrown).message,
    );
  }
}

export const app = new App();
