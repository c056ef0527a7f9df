// Every command, once. Keys, buttons, the palette and the help all come from this list.
import { api } from "../lib/api";
import { isTyping, keyName } from "../lib/keys";
import { queueNames, queues } from "../lib/lanes";
import type { Queue, Theme } from "../lib/types";
import { app, type DialogName } from "./app.svelte";
import { current, goTo, switchDesk } from "./desk";
import { inbox } from "./inbox.svelte";
import { quick } from "./quick.svelte";
import { nextSteps, ticketCommands } from "./ticket-commands";

export interface Command {
  id: string;
  title: string;
  /** Empty if only the palette or a button has it. */
  key: string;
  group: string;
  isAvailable: boolean;
  run: () => unknown;
}

async function showQueue(queue: Queue): Promise<void> {
  app.screen = "inbox";
  await inbox.show(queue);
}

async function setTheme(theme: Theme): Promise<void> {
  const { values } = await api.settings();
  await api.saveSettings({ ...values, window: { ...values.window, theme } });
}

async function undo(): Promise<void> {
  const last = app.undo;
  app.undo = null;
  await last?.run();
}

function deskCommands(): Command[] {
  const within = (group: string) => (id: string, title: string, key: string, run: () => unknown, when: unknown = true) =>
    ({ id, title, key, group, isAvailable: Boolean(when), run });
  const [move, anywhere] = [within("Moving around"), within("Anywhere")];
  const dialog = (name: DialogName) => () => (app.dialog = name);
  const isInbox = app.screen === "inbox";
  const besideQueue = (by: number) => () => showQueue(queueNames.at((queueNames.indexOf(inbox.queue) + by) % queueNames.length) ?? "open");
  const status = app.status;
  return [
    anywhere("undo", "Undo", "Z", undo, app.undo),
    anywhere("quick", "Quick draft", "Q", () => quick.start()),
    anywhere("new", "New ticket", "Ctrl+N", dialog("new")),
    anywhere("faq", "Search the FAQ", "F", dialog("faq")),
    anywhere("palette", "Commands", "Ctrl+K", dialog("palette")),
    anywhere("help", "Keyboard shortcuts", "?", dialog("help")),
    anywhere("import", "Import an FAQ", "", dialog("import")),
    anywhere("sample", "Try the sample", "", () => switchDesk(api.openSample), !status?.desk?.is_sample),
    anywhere("own", "Leave the sample", "", dialog("unlock"), status?.desk?.is_sample && status.has_store),
    ...(["light", "dark", "system"] as const).map((theme) =>
      anywhere(`theme-${theme}`, `Use the ${theme} theme`, "", () => setTheme(theme), status?.window.theme !== theme && !status?.locked.includes("window.theme"))),
    move("down", "Next ticket", "J", () => inbox.move(1), isInbox),
    move("up", "Previous ticket", "K", () => inbox.move(-1), isInbox),
    move("next-queue", "Next queue", "]", besideQueue(1), isInbox),
    move("previous-queue", "Previous queue", "[", besideQueue(-1), isInbox),
    move("search", "Search tickets", "/", () => goTo("inbox").then(() => document.getElementById("search")?.focus())),
    move("inbox", "Inbox", "G", () => goTo("inbox")),
    move("insights", "Insights", "I", () => goTo("insights")),
    move("settings", "Settings", ",", () => goTo("settings")),
    ...queueNames.map((queue) => move(`queue-${queue}`, `Go to ${queues[queue].word}`, "", () => showQueue(queue))),
  ];
}

/** The commands that a held key may repeat. They only move, so they may also overlap. */
const REPEATS = ["down", "up"];

class Commands {
  all = $derived([...ticketCommands(current()), ...deskCommands()]);
  /** The open ticket's next step. */
  primary = $derived(nextSteps(current()).map((id) => this.get(id)).find((command) => command?.isAvailable));
  /** A text field has the focus, so Enter is not the next step. */
  isTyping = $state(false);
  #running: string[] = [];

  get(id: string): Command | undefined {
    return this.all.find((command) => command.id === id);
  }

  async run({ id, run }: Command): Promise<void> {
    if (this.#running.includes(id) && !REPEATS.includes(id)) return;
    this.#running.push(id);
    try {
      await run();
    } catch (thrown) {
      app.complain(thrown);
    }
    this.#running = this.#running.filter((other) => other !== id);
  }

  press = (event: KeyboardEvent): void => {
    const name = keyName(event);
    if (event.defaultPrevented || event.isComposing || app.dialog) return;
    if (name === "Escape") return this.#escape(event);
    if (isTyping(event) && !name.startsWith("Ctrl+")) return;
    const isOnControl = event.target instanceof Element && event.target.closest("button, summary, input") !== null;
    const command = name === "Enter" && !isOnControl ? this.primary : this.all.find((it) => it.key === name && it.isAvailable);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || REPEATS.includes(command.id)) void this.run(command);
  };

  /** Leaves a text field for where single keys work, and otherwise dismisses the notice. */
  #escape(event: KeyboardEvent): void {
    if (isTyping(event)) (inbox.list ?? document.querySelector("main"))?.focus();
    else app.notice = null;
  }
}

export const commands = new Commands();
