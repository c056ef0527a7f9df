// The settings as they are being edited. They outlive the screen, so that leaving it loses nothing.
import { api } from "../lib/api";
import type { Form, Preferences, Theme } from "../lib/types";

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

  /** Saves that one setting, and leaves any other changes unsaved. */
  async setTheme(theme: Theme): Promise<void> {
    const { values } = await api.settings();
    await api.saveSettings({ ...values, window: { ...values.window, theme } });
    if (!this.values) return;
    this.values.window.theme = theme;
    this.form = await api.settings();
  }

  async save(): Promise<void> {
    if (this.values) await api.saveSettings(this.values);
    await this.load();
  }
}

export const editing = new Editing();
