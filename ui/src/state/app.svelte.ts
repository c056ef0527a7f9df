// What the whole window shares: the desk's status, the screen, the dialog and the latest notice.
import { api, asError } from "../lib/api";
import { coalesce } from "../lib/coalesce";
import type { Imported, Job, Status } from "../lib/types";

export type Screen = "inbox" | "quick" | "insights" | "settings";
export type DialogName = "palette" | "help" | "why" | "faq" | "note" | "snooze" | "new" | "next" | "import" | "unlock";

interface Notice {
  text: string;
  isError: boolean;
}

const NOTICE_MS = 8000;

class App {
  status = $state<Status | null>(null);
  screen = $state<Screen>("inbox");
  dialog = $state<DialogName | null>(null);
  notice = $state.raw<Notice | null>(null);
  /** Takes back the last approval, closing or snooze. It outlasts the notice that offers it. */
  undo = $state.raw<{ notice: Notice; run: () => Promise<void> } | null>(null);
  /** The last import, if it skipped anything. */
  imported = $state.raw<Imported | null>(null);
  /** The long jobs that are running, with how far each is. */
  jobs = $state<Partial<Record<Job, { done: number; total: number }>>>({});
  /** Why the models did not install, and why the quick draft's keys do not work. */
  problems = $state({ models: "", shortcut: "" });
  #timer: number | undefined;

  refresh = coalesce(async () => {
    this.status = await api.status();
  });

  say(text: string, undo?: () => Promise<void>): void {
    const notice = (this.notice = { text, isError: false });
    if (undo) this.undo = { notice, run: undo };
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.notice === notice && (this.notice = null), NOTICE_MS);
  }

  /** An error stays until it is dismissed. */
  complain = (thrown: unknown): void => {
    const { code, message } = asError(thrown);
    if (code !== "cancelled") this.notice = { text: message, isError: true };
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
