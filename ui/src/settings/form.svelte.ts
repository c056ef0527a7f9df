// The settings as they are being edited. They outlive the screen, so that leaving it loses nothing.
import { api } from "../lib/api";
import type { Form, Preferences } from "../lib/types";

class Editing {
  form = $state.raw<Form | null>(null);
  values = $state<Preferences | null>(null);

  get isChanged(): boolean {
    return JSON.stringify(this.values) !== JSON.stringify(this.form?.values ?? null);
  }

  isLocked(name: string): boolean {
    return this.form?.locked.includes(name) ?? false;
  }

  async load(): Promise<void> {
    this.form = await api.settings();
    this.values = structuredClone(this.form.values);
  }

  async save(): Promise<void> {
    if (this.values) await api.saveSettings(this.values);
    await this.load();
  }
}

export const editing = new Editing();
