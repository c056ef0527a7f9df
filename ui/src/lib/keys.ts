// Key presses by name: "J", "Shift+E", "?", "Ctrl+Enter". On a Mac, Ctrl stands for Command.

export function keyName(event: KeyboardEvent): string {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  // On many layouts a symbol takes Shift or AltGr, which is then no part of its name.
  const isSymbol = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  if (event.getModifierState("AltGraph")) return key;
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSymbol && "Shift"];
  return [...held.filter(Boolean), key.length === 1 ? key.toUpperCase() : key].join("+");
}

export function keyLabel(name: string): string {
  return navigator.userAgent.includes("Mac") ? name.replace("Ctrl", "⌘") : name;
}

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest("input:not([type=checkbox]), textarea, select, .cm-editor") !== null;
}

/** Submits the form that it is on, or the first one inside. */
export function submitOnCtrlEnter(element: HTMLElement): () => void {
  const listener = (event: KeyboardEvent) => {
    if (keyName(event) !== "Ctrl+Enter") return;
    event.preventDefault();
    if (!event.repeat) (element.closest("form") ?? element.querySelector("form"))?.requestSubmit();
  };
  element.addEventListener("keydown", listener);
  return () => element.removeEventListener("keydown", listener);
}

/** A click that leaves the focus where it is, so that Enter goes on meaning the ticket's next step. */
export const keepFocus = (event: MouseEvent): void => event.preventDefault();

export const focus = (element: HTMLElement): void => element.focus();
