// Every command, once. Keys, buttons, the palette and the help all come from this list.
import { api } from "../lib/api";
import { isTyping, keyName } from "../lib/keys";
import { queueNames, queues } from "../lib/lanes";
import type { Queue } from "../lib/types";
import { editing } from "../settings/form.svelte";
import { app, type DialogName } from "./app.svelte";
import { catchUp, current, goTo, switchDesk } from "./desk";
import { inbox } from "./inbox.svelte";
import { knowledge, type Tab } from "./knowledge.svelte";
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

async function undo(): Promise<void> {
  const last = app.undos.at(-1);
  app.undos = app.undos.slice(0, -1);
  await last?.run();
}

/** From another screen, a quick draft that is not yet copied is shown again. */
const showQuick = () => (app.screen !== "quick" && quick.work?.isDone === false ? goTo("quick") : quick.start());

async function showKnowledge(tab: Tab): Promise<void> {
  knowledge.tab = tab;
  await goTo("knowledge");
}

function deskCommands(): Command[] {
  const within = (group: string) => (id: string, title: string, key: string, run: () => unknown, when: unknown = true) =>
    ({ id, title, key, group, isAvailable: Boolean(when), run });
  const [move, anywhere] = [within("Moving around"), within("Anywhere")];
  const dialog = (name: DialogName) => () => (app.dialog = name);
  const isInbox = app.screen === "inbox";
  const isKnowledge = app.screen === "knowledge";
  const step = (by: number) => () => (isKnowledge ? knowledge : inbox).move(by);
  const besideQueue = (by: number) => () => showQueue(queueNames.at((queueNames.indexOf(inbox.queue) + by) % queueNames.length) ?? "open");
  const status = app.status;
  const isOwn = status?.desk?.is_sample === false;
  return [
    anywhere("undo", `Undo ${app.undos.at(-1)?.what ?? "an approval, a closing or a snooze"}`, "Z", undo, app.undos.length),
    anywhere("quick", "Quick draft", "Q", showQuick),
    anywhere("new", "New ticket", "Ctrl+N", dialog("new")),
    anywhere("faq", "Search the FAQ", "F", dialog("faq")),
    anywhere("palette", "Commands", "Ctrl+K", dialog("palette")),
    anywhere("help", "Keyboard shortcuts", "?", dialog("help")),
    anywhere("import", "Import an FAQ", "", dialog("import")),
    anywhere("new-entry", "New entry", "+", () => knowledge.start().then(() => goTo("knowledge"))),
    anywhere("export-faq", "Export the FAQ", "", dialog("export-faq"), status?.desk?.entries),
    anywhere("export-cases", "Export the reviewed cases", "", dialog("export-cases"), knowledge.lessons?.some(({ is_reviewed }) => is_reviewed)),
    anywhere("stop-watching", "Stop watching the folder", "", () => api.stopWatching().then(app.refresh).then(catchUp), status?.desk?.watching),
    anywhere("sample", "Try the sample", "", () => switchDesk(api.openSample), !status?.desk?.is_sample),
    anywhere("own", "Leave the sample", "", dialog("unlock"), status?.desk?.is_sample && status.has_store),
    anywhere("recovery", status?.desk?.has_recovery_key ? "Replace the recovery key" : "Make a recovery key", "", dialog("recovery"), isOwn),
    anywhere("passphrase", "Change the passphrase", "", dialog("passphrase"), isOwn),
    anywhere("backup", "Back up", "", dialog("backup"), isOwn),
    anywhere("restore", "Restore a backup", "", dialog("restore")),
    ...(["light", "dark", "system"] as const).map((theme) =>
      anywhere(`theme-${theme}`, `Use the ${theme} theme`, "", () => editing.setTheme(theme), status?.window.theme !== theme && !status?.locked.includes("window.theme"))),
    move("down", "Next ticket or entry", "J", step(1), isInbox || isKnowledge),
    move("up", "Previous ticket or entry", "K", step(-1), isInbox || isKnowledge),
    move("next-queue", "Next queue", "]", besideQueue(1), isInbox),
    move("previous-queue", "Previous queue", "[", besideQueue(-1), isInbox),
    move("search", isKnowledge ? "Search entries" : "Search tickets", "/", () => goTo(isKnowledge ? "knowledge" : "inbox").then(() => document.getElementById("search")?.focus())),
    move("inbox", "Inbox", "G", () => goTo("inbox")),
    move("knowledge", "Knowledge", "E", () => goTo("knowledge")),
    move("try", "Try a question", "T", () => showKnowledge("try")),
    move("gaps", "Gaps in the FAQ", "", () => showKnowledge("gaps")),
    move("learned", "Learned examples", "", () => showKnowledge("learned")),
    move("duplicates", "Near-duplicate entries", "", () => showKnowledge("duplicates")),
    move("insights", "Insights", "I", () => goTo("insights")),
    move("privacy", "Privacy", "P", () => goTo("privacy")),
    move("settings", "Settings", ",", () => goTo("settings")),
    ...queueNames.map((queue) => move(`queue-${queue}`, `Go to ${queues[queue].word}`, "", () => showQueue(queue))),
  ];
}

/** The commands that a held key may repeat. They only move, so they wait for nothing. */
const REPEATS = ["down", "up"];

class Commands {
  all = $derived([...ticketCommands(current()), ...deskCommands()]);
  /** The open ticket's next step. */
  primary = $derived(nextSteps(current()).map((id) => this.get(id)).find((command) => command?.isAvailable));
  /** A text field has the focus, so Enter is not the next step. */
  isTyping = $state(false);
  /** The latest command, which any later one waits for. */
  #running: Promise<unknown> = Promise.resolve();

  get(id: string): Command | undefined {
    return this.all.find((command) => command.id === id);
  }

  /** Finds and runs a command once the last has ended, unless that has brought another ticket to the screen. */
  #queue(find: () => Command | undefined): Promise<unknown> {
    const work = current();
    const run = () => {
      const command = find();
      return command?.isAvailable && (current() === work || !["This ticket", "Sources"].includes(command.group)) && command.run();
    };
    return (this.#running = this.#running.then(run).catch(app.complain));
  }

  run({ id }: Command): Promise<unknown> {
    return this.#queue(() => this.get(id));
  }

  press = (event: KeyboardEvent): void => {
    const name = keyName(event);
    if (event.defaultPrevented || event.isComposing || app.dialog) return;
    if (name === "Escape") return this.#escape(event);
    if (isTyping(event) && !name.startsWith("Ctrl+")) return;
    const isNextStep = name === "Enter" && !(event.target instanceof Element && event.target.closest("button, summary, input"));
    const known = this.all.find(({ key }) => key === name);
    if (!known && !isNextStep) return;
    event.preventDefault();
    if (known && REPEATS.includes(known.id)) return void (known.isAvailable && Promise.resolve(known.run()).catch(app.complain));
    if (event.repeat) return;
    void this.#queue(() => {
      // The clipboard still holds the last reply, so silence would invite pasting that.
      const obstacle = known?.id === "approve" && current()?.obstacle;
      if (obstacle) app.say(`Not copied. ${obstacle}`);
      return isNextStep ? this.primary : this.all.find(({ key, isAvailable }) => key === name && isAvailable);
    });
  };

  /** Leaves a text field or a chip for where single keys work, and otherwise dismisses the notice. */
  #escape(event: KeyboardEvent): void {
    if (isTyping(event) || (event.target instanceof Element && event.target.closest(".chip"))) this.focusHome();
    else [app.notice, app.error] = [null, ""];
  }

  focusHome(): void {
    (inbox.list ?? document.querySelector("main"))?.focus({ preventScroll: true });
  }
}

export const commands = new Commands();
