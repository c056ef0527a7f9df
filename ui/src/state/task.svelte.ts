// A form's call to the desk: whether it is running, and how it failed.
import { asError } from "../lib/api";
import type { DeskError } from "../lib/types";

export class Task {
  isBusy = $state(false);
  error = $state.raw<DeskError | null>(null);

  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.error = await work().then(() => null, asError);
    this.isBusy = false;
  }

  /** A handler for a form's submit event. */
  submits(work: () => Promise<unknown>): (event: SubmitEvent) => void {
    return (event) => {
      event.preventDefault();
      void this.run(work);
    };
  }
}
