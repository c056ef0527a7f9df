// A form's call to the desk: whether it is running, and how it failed.
import { asError } from "../lib/api";
import type { DeskError } from "../lib/types";
import { app } from "./app.svelte";

export class Task {
  isBusy = $state(false);
  error = $state.raw<DeskError | null>(null);

  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.error = await work().then(() => null, asError);
    this.isBusy = false;
  }

  /** A handler for a form's submit event. Should the form be closed in the meantime, the window tells of a failure. */
  submits(work: () => Promise<unknown>): (event: SubmitEvent) => void {
    return (event) => {
      event.preventDefault();
      const form = event.target as HTMLElement;
      void this.run(work).then(() => this.error && !form.isConnected && app.complain(this.error));
    };
  }
}
