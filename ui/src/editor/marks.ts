// The check's marks on the composer's sentences. They move with the text until the next check.
import { StateEffect, StateField, type EditorState } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import { markNames, type Placed } from "../lib/marks";
import type { Reviewed } from "../lib/types";

export const setMarks = StateEffect.define<Placed[]>();

function decorate({ from, to, sentence }: Placed) {
  const title = [markNames[sentence.mark], sentence.problem].filter(Boolean).join(". ");
  return Decoration.mark({ class: `mark ${sentence.mark}`, attributes: { title }, sentence }).range(from, to);
}

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(known, { effects, changes }) {
    const fresh = effects.find((effect) => effect.is(setMarks));
    return fresh ? Decoration.set(fresh.value.map(decorate)) : known.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function sentenceAt(state: EditorState, position: number): Reviewed | null {
  let found: Reviewed | null = null;
  state.field(marks).between(position, position, (_from, _to, { spec }) => void (found = spec.sentence));
  return found;
}
