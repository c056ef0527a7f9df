// A quick draft: one pasted message, whose reply goes to the clipboard by itself if it is ready.
import { api } from "../lib/api";
import { app } from "./app.svelte";
import { approve } from "./ticket-commands";
import { blankMessage, fetchView, Work } from "./work.svelte";

class Quick {
  unsent = $state(blankMessage());
  work = $state.raw<Work | null>(null);
  #isAwaited = false;

  /** Shows the form, with `text` in it if there is any. */
  start(text = ""): void {
    if (text.trim()) this.unsent = { ...blankMessage(), message: text };
    [app.screen, app.dialog, this.work] = ["quick", null, null];
  }

  async draft(): Promise<void> {
    this.work = new Work(await fetchView(await api.addMessage(this.unsent, null, "quick")));
    [this.unsent, this.#isAwaited] = [blankMessage(), true];
    await this.copyIfReady();
  }

  /** Only the first draft is copied unasked, and only while the agent waits for it here. */
  async copyIfReady(): Promise<void> {
    const { work } = this;
    if (!this.#isAwaited || !work?.view.standing) return;
    this.#isAwaited = false;
    if (work.view.standing.lane === "ready" && !work.isEdited) await approve(work);
    else await work.check();
  }

  leave(): void {
    this.#isAwaited = false;
  }
}

export const quick = new Quick();
