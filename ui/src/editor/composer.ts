// The composer's editor, tied to one conversation's reply.
import { history, historyKeymap, isolateHistory, standardKeymap } from "@codemirror/commands";
import { Annotation, Compartment, EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import { placeInReply } from "../lib/marks";
import { app } from "../state/app.svelte";
import type { Pen, Work } from "../state/work.svelte";
import { marks, sentenceAt, setMarks } from "./marks";
import { savedReplies } from "./saved";

/** A change that follows the reply, and so is not written back to it. */
const mirrored = Annotation.define<boolean>();
const lock = new Compartment();

const atCaret = (view: EditorView) => (view.hasFocus ? sentenceAt(view.state, view.state.selection.main.head) : null);

/** What may not be approved does not leave by the editor's own copying either. */
function withholds({ sentences, proofread, reply, view, isApproved, isEdited }: Work): boolean {
  const stale = view.is_stale && (isApproved || !isEdited) && "The FAQ has changed since this was written.";
  const problem = stale || (proofread?.reply === reply ? sentences.find(({ blocks }) => blocks)?.problem : "The reply has not been checked yet.");
  if (problem) app.say(`Not copied. ${problem}`);
  return Boolean(problem);
}

function createState(work: Work): EditorState {
  return EditorState.create({
    doc: work.reply,
    extensions: [
      // Tauri gives the page's one style element a nonce, which the editor's own styles need too.
      EditorView.cspNonce.of(document.querySelector("style")?.nonce ?? ""),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ id: "reply", "aria-label": "Your reply", tabindex: "0", spellcheck: "true" }),
      placeholder("Write your reply. Type / for a saved one."),
      tooltips({ tooltipSpace: (view) => view.dom.getBoundingClientRect() }),
      history(),
      marks,
      lock.of([]),
      savedReplies(() => work.view.saved),
      keymap.of([...standardKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ view, docChanged, selectionSet, focusChanged, transactions }) => {
        if (docChanged && !transactions.some((it) => it.annotation(mirrored))) work.write(view.state.doc.toString());
        else if (selectionSet || focusChanged) work.pointed = atCaret(view);
      }),
      EditorView.domEventHandlers({
        copy: () => withholds(work),
        cut: () => withholds(work),
        dragstart: () => withholds(work),
        mouseover({ target }, view) {
          const mark = target instanceof Element ? target.closest(".mark") : null;
          work.pointed = mark ? sentenceAt(view.state, view.posAtDOM(mark) + 1) : atCaret(view);
        },
        mouseleave: (_, view) => void (work.pointed = atCaret(view)),
      }),
    ],
  });
}

export class Composer implements Pen {
  #view: EditorView;
  #work: Work;

  constructor(parent: HTMLElement, work: Work) {
    this.#view = new EditorView({ parent, state: work.editorState ?? createState(work) });
    this.#work = work;
    work.pen = this;
  }

  destroy(): void {
    [this.#work.editorState, this.#work.pen] = [this.#view.state, null];
    this.#view.destroy();
  }

  /** Shows the reply. What the agent asked for can be undone; a draft that streams in cannot. */
  show(reply: string, isAgents: boolean): void {
    const { doc } = this.#view.state;
    if (doc.toString() === reply) return;
    const annotations = [mirrored.of(true), Transaction.addToHistory.of(isAgents), isolateHistory.of("full")];
    this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: reply }, selection: { anchor: 0 }, annotations });
    if (this.#view.hasFocus && reply) this.focus();
  }

  mark(proofread: Work["proofread"]): void {
    if (proofread && proofread.reply !== this.#view.state.doc.toString()) return;
    this.#view.dispatch({ effects: setMarks.of(proofread ? placeInReply(proofread.reply, proofread.sentences) : []) });
    this.#work.pointed = atCaret(this.#view);
  }

  setLocked(isLocked: boolean): void {
    this.#view.dispatch({ effects: lock.reconfigure(EditorState.readOnly.of(isLocked)) });
  }

  /** Where the agent last was, or else the end of the answer. An empty reply gets its greeting and signature. */
  #caret(): number {
    const { state } = this.#view;
    const { greeting, signature } = this.#work.view.offers;
    if (!state.doc.toString().trim()) {
      this.#view.dispatch({ changes: { from: 0, to: state.doc.length, insert: `${greeting}\n\n\n\n${signature}` } });
      return greeting.length + 2;
    } else if (state.selection.main.head > 0) {
      return state.selection.main.head;
    }
    const { proofread } = this.#work;
    const placed = proofread?.reply === state.doc.toString() ? placeInReply(proofread.reply, proofread.sentences) : [];
    const body = state.doc.toString().trimEnd();
    const beforeSignature = signature && body.endsWith(signature) ? body.slice(0, -signature.length).trimEnd() : body;
    return placed.findLast(({ sentence }) => sentence.mark !== "courtesy")?.to ?? beforeSignature.length;
  }

  focus(): void {
    this.#view.dispatch({ selection: { anchor: this.#caret() }, scrollIntoView: true });
    this.#view.focus();
  }

  /** A passage is a paragraph of its own, after the caret's line. */
  insert(passage: string): void {
    const caret = this.#caret();
    const line = this.#view.state.doc.lineAt(caret);
    const insert = this.#view.state.toText(line.text.trim() ? `\n\n${passage}` : passage);
    const annotations = isolateHistory.of("full");
    this.#view.dispatch({ changes: { from: line.to, insert }, selection: { anchor: line.to + insert.length }, scrollIntoView: true, annotations });
  }
}
