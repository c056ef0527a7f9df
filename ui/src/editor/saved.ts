// Saved replies: a slash lists them, and Tab goes from one {{field}} to the next.
import { acceptCompletion, autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";
import type { SavedReply } from "../lib/types";

/** With no field left after `start`, Tab leaves the composer as usual. */
function selectField(view: EditorView, start: number): boolean {
  const field = /\{\{[^{}\n]*\}\}/.exec(view.state.sliceDoc(start));
  if (field) view.dispatch({ selection: { anchor: start + field.index, head: start + field.index + field[0].length }, scrollIntoView: true });
  return field !== null;
}

function option({ name, text }: SavedReply): Completion {
  const apply = (view: EditorView, _: Completion, from: number, to: number) => {
    const slash = from - 1;
    const insert = view.state.toText(text);
    view.dispatch({ changes: { from: slash, to, insert }, selection: { anchor: slash + insert.length }, userEvent: "input.complete" });
    if (text.includes("{{")) selectField(view, slash);
  };
  return { label: name, detail: text, apply };
}

export function savedReplies(saved: () => SavedReply[]): Extension {
  const complete = (context: CompletionContext) => {
    const typed = context.matchBefore(/\/(?:\p{L}[\p{L}\p{N} -]*)?/u);
    const opensWord = typed && context.state.sliceDoc(Math.max(0, typed.from - 1), typed.from).trim() === "";
    // "Mon / Fri" is no call for a saved reply, and nor is a path.
    return opensWord ? { from: typed.from + 1, options: saved().map(option) } : null;
  };
  return [
    autocompletion({ override: [complete], icons: false, activateOnTypingDelay: 0, interactionDelay: 0 }),
    keymap.of([{ key: "Tab", run: (view) => acceptCompletion(view) || selectField(view, view.state.selection.main.to) }]),
  ];
}
