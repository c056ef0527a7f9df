// Ties the screens to the desk: which conversation is in front, and what each piece of news changes.
import type { News } from "../lib/types";
import { app, type Screen } from "./app.svelte";
import { inbox } from "./inbox.svelte";
import { knowledge } from "./knowledge.svelte";
import { quick } from "./quick.svelte";
import { hearDecision, type Work } from "./work.svelte";

/** The conversation on the screen. There is none while the next one opens, so no key can hit the wrong one. */
export function current(): Work | null {
  if (app.isSwitching) return null;
  if (app.screen === "quick") return quick.work;
  return app.screen === "inbox" && inbox.work?.key === inbox.selected ? inbox.work : null;
}

export async function catchUp(): Promise<void> {
  if (app.isSwitching || !app.status?.desk) return;
  if (app.screen === "knowledge") await knowledge.refresh();
  if (app.screen === "inbox") await (inbox.selected === null ? inbox.advance() : inbox.refresh());
}

export async function goTo(screen: Screen): Promise<void> {
  app.screen = screen;
  if (screen !== "quick") quick.leave();
  if (screen !== "knowledge") knowledge.gaps = null;
  await Promise.all([current()?.refresh(), catchUp()]);
}

/** Drops what the window remembers of conversations that are no longer in the store. */
export async function forgetErased(keys: string[]): Promise<void> {
  inbox.drop(keys);
  knowledge.forgetTickets();
  if (quick.work && keys.includes(quick.work.key)) quick.work = null;
  [app.undos, app.dialog] = [[], null];
  await catchUp();
}

/** The conversation in front has turned out to be erased, by age or by another program. */
export async function loseCurrent(): Promise<void> {
  const key = app.screen === "quick" ? quick.work?.key : inbox.selected;
  await forgetErased(key ? [key] : []);
  app.say("That conversation has been erased.");
}

/** Runs a call that puts another desk in place of the open one, and shows that desk's inbox. */
export async function switchDesk<T>(open: () => Promise<T>): Promise<T> {
  await Promise.all([quick.work?.flush(), inbox.flush()]);
  app.isSwitching = true;
  const takeBack = inbox.forget();
  let isSame = true;
  try {
    const result = await open();
    [app.screen, app.undos, quick.work, isSame] = ["inbox", [], null, false];
    knowledge.forget();
    return result;
  } finally {
    inbox.forget();
    app.isSwitching = false;
    await app.refresh();
    if (isSame && app.status?.desk) takeBack();
    if (app.status?.desk) await inbox.show("open");
  }
}

export async function hear(news: News): Promise<void> {
  const work = current();
  switch (news.kind) {
    case "drafting":
      if (work?.live?.ticket === news.live.ticket) work.live = news.live;
      return;
    case "changed":
      hearDecision();
      if (work && (news.ticket ?? work.id) === work.id) await work.refresh();
      if (work === quick.work) await quick.copyIfReady();
      if (news.ticket === null) await app.refresh();
      return catchUp();
    case "status":
      return app.refresh();
    case "installing":
      if (app.status?.installing) app.status.installing = news.installing;
      return;
    case "counted":
      app.jobs[news.job] &&= news;
      return;
    case "pasted":
      return quick.start(news.text);
    case "dropped":
      if (app.jobs.import || !news.paths.length) return;
      app.dropped = news.paths;
      if (app.status?.desk) app.dialog ??= "import";
      return;
    case "failed":
      throw news.message;
  }
}
